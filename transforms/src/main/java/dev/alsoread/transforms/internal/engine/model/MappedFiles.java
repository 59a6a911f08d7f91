package dev.alsoread.transforms.internal.engine.model;

import dev.alsoread.transforms.steps.Refusal;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Maps shards, and checks them. The system then keeps in memory as much of them as it has room for.
 */
final class MappedFiles {
  /** A step starts anew for each bundle, and should not check or copy the files again. */
  private static final Map<List<Object>, SoftReference<ByteBuffer>> SHARED = new HashMap<>();

  private MappedFiles() {}

  static synchronized ByteBuffer shared(Shard.Stored file, Shard.Id id) {
    SoftReference<ByteBuffer> known = SHARED.get(List.of(file, id));
    ByteBuffer bytes = known == null ? null : known.get();
    if (bytes == null) {
      SHARED.values().removeIf(gone -> gone.refersTo(null));
      bytes = map(file, id, false);
      SHARED.put(List.of(file, id), new SoftReference<>(bytes));
    }
    return bytes;
  }

  static ByteBuffer map(Shard.Stored file, Shard.Id id, boolean isCopy) {
    try {
      Optional<Path> path = file.folder().pathOf(file.file());
      ByteBuffer bytes =
          path.isPresent() && !isCopy
              ? mapInPlace(path.get(), file.offset(), id.length())
              : mapCopy(file, id.length());
      if (Shard.checksum(bytes) != id.checksum()) {
        throw Sections.damaged(file.folder() + "/" + file.file());
      }
      return bytes.order(ByteOrder.LITTLE_ENDIAN);
    } catch (NoSuchFileException | FileNotFoundException | EOFException e) {
      throw new Refusal(
          "The model in "
              + file.folder()
              + " lacks all or part of "
              + file.file()
              + ". Copy the whole folder again, or fit it again.");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ByteBuffer mapInPlace(Path path, long offset, int length) throws IOException {
    try (FileChannel file = FileChannel.open(path)) {
      return map(file, offset, length);
    }
  }

  /** The copy has no name once it is mapped, so even a killed process leaves nothing. */
  private static ByteBuffer mapCopy(Shard.Stored file, int length) throws IOException {
    try (InputStream in = file.folder().read(file.file());
        FileChannel copy =
            FileChannel.open(
                Files.createTempFile("alsoread-", ".bin"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
      in.skipNBytes(file.offset());
      copy.transferFrom(Channels.newChannel(in), 0, length);
      return map(copy, 0, length);
    }
  }

  private static ByteBuffer map(FileChannel file, long offset, int length) throws IOException {
    if (file.size() < offset + length) {
      throw new EOFException();
    }
    return file.map(FileChannel.MapMode.READ_ONLY, offset, length);
  }
}
