package dev.alsoread.pipelines.internal.logs;

import dev.alsoread.pipelines.internal.layout.InputFiles;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.storage.Location;
import dev.alsoread.pipelines.internal.wiring.Inputs;
import dev.alsoread.pipelines.internal.wiring.Wiring;
import dev.alsoread.transforms.Model;
import java.io.IOException;
import java.util.Map;

/** A model that fit has saved, with the options that it was fitted with. */
public record SavedModel(String spec, Location file, Map<String, String> fittedWith) {
  public static SavedModel open(String spec, Inputs inputs) throws IOException {
    Location path = Location.of("model", spec);
    Location file = path.name().equals(Model.FILE) ? path : path.child(Model.FILE);
    if (file.asFile().isEmpty()) {
      throw new BadCall(
          "--model="
              + spec
              + " holds no model: there is no "
              + file
              + ". Make one with --pipeline=fit --output=FOLDER/.");
    }
    inputs.watch(new InputFiles("model", file.path()));
    return new SavedModel(spec, file, Model.notesOf(spec, file::read));
  }

  public Model read(Wiring wiring) {
    return wiring.begin().apply(Model.read(spec, file::read));
  }
}
