package dev.alsoread.pipelines.internal.storage;

import java.io.IOException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.Optional;

/** The file operations that the command needs. Paths are absolute, with no trailing slash. */
sealed interface Store permits LocalStore, HadoopStore, BeamStore {

  Optional<Location.Entry> file(Location path) throws IOException;

  default Optional<String> stamp(Location path) throws IOException {
    return file(path).map(entry -> entry.size() + " " + entry.modified());
  }

  boolean isFolder(Location path) throws IOException;

  /** The files under a folder, at any depth; none if it is missing. */
  List<Location.Entry> walk(Location folder) throws IOException;

  /** The files that a pattern matches. */
  default List<Location.Entry> match(Location pattern) throws IOException {
    return BeamStore.match(pattern.path());
  }

  /** The folders inside {@code parent} whose names start so. */
  List<Location> folders(Location parent, String prefix) throws IOException;

  ReadableByteChannel open(Location path) throws IOException;

  /** Makes any missing folders too. */
  WritableByteChannel create(Location path) throws IOException;

  /** Replaces {@code to}, in one step where the file system can. */
  void rename(Location from, Location to) throws IOException;

  void delete(Location file) throws IOException;

  /** Does nothing if the folder holds anything. */
  void deleteIfEmpty(Location folder) throws IOException;

  void deleteTree(Location folder) throws IOException;
}
