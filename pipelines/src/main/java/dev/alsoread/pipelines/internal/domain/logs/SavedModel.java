package dev.alsoread.pipelines.internal.domain.logs;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.alsoread.pipelines.internal.domain.Inputs;
import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.options.LogOptions;
import dev.alsoread.pipelines.internal.options.WorkOptions;
import dev.alsoread.pipelines.internal.places.files.Location;
import dev.alsoread.pipelines.internal.places.staging.ModelFolder;
import dev.alsoread.pipelines.internal.places.staging.Staging;
import dev.alsoread.pipelines.internal.tables.detect.InputFiles;
import dev.alsoread.pipelines.internal.tables.detect.UsualNames;
import dev.alsoread.pipelines.internal.tables.values.Ids;
import dev.alsoread.pipelines.internal.tables.values.KindNames;
import dev.alsoread.transforms.Model;
import dev.alsoread.transforms.Recommender;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A model that fit has saved, with the options that it was fitted with. */
public record SavedModel(ModelFolder folder, Map<String, String> fittedWith, KindNames kindNames) {
  /** Refuses options under which the model's books would not be the log's. */
  public static <O extends LogOptions & WorkOptions> SavedModel open(
      String spec, O options, Inputs inputs) throws IOException {
    SavedModel model = openOnce(spec, options, inputs);
    inputs.watch(new InputFiles("model", model.folder.folder().child(Model.FILE).path()));
    return model;
  }

  /** The same for a run that is done with it before it starts, and so may replace it. */
  public static <O extends LogOptions & WorkOptions> SavedModel openOnce(
      String spec, O options, Inputs inputs) throws IOException {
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

    ModelFolder folder = new ModelFolder(file.parent());
    Map<String, String> fittedWith = Model.notesOf(folder);
    if ("text".equals(fittedWith.get("bookIds"))) {
      inputs.assume("bookIds", "text"); // It may know a book as 7.0.
    }
    String ids = fittedWith.getOrDefault("bookIds", options.bookIds());
    if (!ids.equals(options.bookIds())) {
      throw new BadCall(
          "--model was fitted with --bookIds="
              + ids
              + ", so its books would not be the log's. Give that too.");
    }
    String works = fittedWith.get("workColumn");
    if (works != null && options.workColumn() == null) {
      throw new BadCall(
          "--model was fitted with --workColumn="
              + works
              + ", so it knows one edition of each work. Give that too, and the --lookup.");
    }
    return new SavedModel(folder, fittedWith, kindNames(folder, fittedWith));
  }

  /** A model of a log with one kind does not store it, but then it is the target, if any is. */
  private static KindNames kindNames(ModelFolder folder, Map<String, String> fittedWith)
      throws IOException {
    List<String> kinds = Model.kindsOf(folder);
    return new KindNames(kinds, kinds.size() > 1 || fittedWith.containsKey("target"));
  }

  /** Its books, for a run that has no log. */
  public BookSource asBooks(LogOptions options, Inputs inputs) {
    return new BookSource() {
      @Override
      public Ids books() {
        return inputs.ids("book", options.bookIds());
      }

      @Override
      public String bookColumn() {
        return requireNonNullElse(options.bookColumn(), "book");
      }

      @Override
      public Set<String> firstBooks(int rows, Staging staging) {
        try {
          return load().books().stream().limit(rows).collect(toSet());
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }

      @Override
      public @Nullable IdList bookList(String option, @Nullable String spec) throws IOException {
        return spec == null
            ? null
            : IdList.open(
                option, spec, books(), List.of(), file -> file.usual(UsualNames.BOOK), inputs);
      }
    };
  }

  /** Opens it in this process. */
  public Recommender load() throws IOException {
    return Recommender.load(folder);
  }

  /**
   * Opens a copy of it in the staging folder, which stays as it is when the next fit replaces this
   * one.
   */
  public Recommender stage(Wiring wiring) throws IOException {
    wiring.modelFolder().write(Model.FILE, load()::writeTo);
    return Recommender.load(wiring.modelFolder());
  }

  public Model read(Wiring wiring) {
    return wiring.begin().apply(Model.read(folder));
  }

  /** When its main file was written. Equal models are equal bytes, so they hold no date. */
  public Instant savedAt() throws IOException {
    return Instant.ofEpochMilli(
        folder.folder().child(Model.FILE).asFile().orElseThrow().modified());
  }
}
