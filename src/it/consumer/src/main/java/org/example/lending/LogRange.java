package org.example.lending;

import dev.alsoread.transforms.views.Text;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Whole lines of a file of {@code member,book} lines, which has no quotes. */
record LogRange(String path, long from, long to) implements Serializable {
  static List<LogRange> cut(String path, int pieces) throws IOException {
    List<LogRange> ranges = new ArrayList<>();
    try (RandomAccessFile file = new RandomAccessFile(path, "r")) {
      long size = Math.min(64 << 20, file.length() / pieces);
      for (long from = 0; from < file.length(); from = file.getFilePointer()) {
        file.seek(Math.min(file.length(), from + size));
        file.readLine();
        ranges.add(new LogRange(path, from, file.getFilePointer()));
      }
    }
    return ranges;
  }

  void forEach(BiConsumer<Text, Text> reading) {
    byte[] bytes = new byte[(int) (to - from)];
    try (RandomAccessFile file = new RandomAccessFile(path, "r")) {
      file.seek(from);
      file.readFully(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    for (int start = 0, comma = 0, at = 0; at <= bytes.length; at++) {
      if (at == bytes.length || bytes[at] == '\n') {
        if (comma > start) {
          reading.accept(
              Text.of(bytes, start, comma - start), Text.of(bytes, comma + 1, at - comma - 1));
        }
        start = at + 1;
      } else if (bytes[at] == ',') {
        comma = at;
      }
    }
  }
}
