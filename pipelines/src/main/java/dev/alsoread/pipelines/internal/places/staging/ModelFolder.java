package dev.alsoread.pipelines.internal.places.staging;

import dev.alsoread.pipelines.internal.places.files.Location;
import dev.alsoread.transforms.storage.Folder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A folder on any file system, as the library reads a model's files. Only a staging folder is
 * written to.
 */
public record ModelFolder(Location folder) implements Folder {
  @Override
  public InputStream read(String name) throws IOException {
    Location file = folder.child(name);
    if (file.asFile().isEmpty()) {
      throw new NoSuchFileException(file.path());
    }
    return file.read();
  }

  @Override
  public void write(String name, Content content) throws IOException {
    Location draft = new Staging(folder).newFile();
    try (OutputStream out = draft.write()) {
      content.writeTo(out);
    }
    draft.moveTo(folder.child(name));
  }

  @Override
  public Optional<Path> pathOf(String name) {
    return folder.isLocal() ? Optional.of(folder.child(name).local()) : Optional.empty();
  }

  @Override
  public String toString() {
    return folder.path();
  }
}
