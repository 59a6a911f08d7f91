package dev.alsoread.pipelines.internal.cli;

import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.options.Given;
import dev.alsoread.pipelines.internal.places.files.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Tells whether the files that some options name have changed. A database never seems to. */
final class FileVersions {
  private FileVersions() {}

  /** Something that is equal for as long as they stay as they are. */
  static List<String> of(Given given, List<String> options) {
    List<String> versions = new ArrayList<>();
    for (String option : options) {
      if (given.has(option) && !given.text(option).startsWith("jdbc:")) {
        try {
          for (Location.Entry file : files(Location.of(option, given.text(option)))) {
            versions.add(file + " " + file.location().stamp().orElse(""));
          }
        } catch (IOException | UncheckedIOException | BadCall e) {
          versions.add(option + " cannot be listed"); // Reading it will say why.
        }
      }
    }
    Collections.sort(versions);
    return versions;
  }

  private static List<Location.Entry> files(Location path) throws IOException {
    Optional<Location.Entry> file = path.asFile();
    if (file.isPresent()) {
      return List.of(file.get());
    }
    // A run that is writing there has hidden files, which change all the time.
    return path.isFolder()
        ? path.walk().stream()
            .filter(
                entry ->
                    !entry.location().relativeTo(path).matches("(.*/)?(\\.|_(?!delta_log/)).*"))
            .toList()
        : path.match();
  }
}
