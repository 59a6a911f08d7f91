package dev.alsoread.transforms.storage;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.UUID;

record LocalFolder(String path) implements Folder {
  @Override
  public InputStream read(String name) throws IOException {
    return new BufferedInputStream(Files.newInputStream(Path.of(path, name)));
  }

  @Override
  public void write(String name, Content content) throws IOException {
    Path draft = Files.createDirectories(Path.of(path)).resolve("." + UUID.randomUUID());
    try {
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
        content.writeTo(out);
      }
      Files.move(draft, Path.of(path, name), StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  @Override
  public Optional<Path> pathOf(String name) {
    return Optional.of(Path.of(path, name));
  }

  @Override
  public String toString() {
    return path;
  }
}
