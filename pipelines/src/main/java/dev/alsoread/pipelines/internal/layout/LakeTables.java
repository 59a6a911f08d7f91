package dev.alsoread.pipelines.internal.layout;

import dev.alsoread.pipelines.internal.storage.Location;
import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Knows the folders of table formats, where files of deleted rows stay beside the current ones. */
final class LakeTables {
  private LakeTables() {}

  /** Refuses files that lie anywhere in such a table. */
  static void refuse(List<Location.Entry> files) throws IOException {
    Set<Location> seen = new HashSet<>();
    for (Location.Entry file : files) {
      Location folder = file.location().parent();
      for (; !folder.isRoot() && seen.add(folder); folder = folder.parent()) {
        String format = folder.name().contains("=") ? null : formatOf(folder);
        if (format != null) {
          throw new Refusal(
              folder
                  + " is a table of "
                  + format
                  + ", whose files hold deleted and outdated rows too. Export its current rows as"
                  + " Parquet or CSV.");
        }
      }
    }
  }

  private static @Nullable String formatOf(Location folder) throws IOException {
    if (folder.child("_delta_log").isFolder()) {
      return "Delta Lake";
    }
    if (folder.child(".hoodie").isFolder()) {
      return "Apache Hudi";
    }
    Location metadata = folder.child("metadata");
    return metadata.isFolder() && !metadata.child("*.metadata.json*").match().isEmpty()
        ? "Apache Iceberg"
        : null;
  }
}
