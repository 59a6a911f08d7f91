package dev.alsoread.transforms.internal.model;

import dev.alsoread.transforms.steps.Refusal;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.CRC32;

/**
 * The frame of a stored model: a line with the format's version, and then sections. Each has its
 * length, its bytes, and a checksum of all sections so far, so nothing damaged is ever parsed. An
 * empty one is the last.
 */
final class Sections {
  private static final int VERSION = 1;
  private static final String START = "alsoread model, format ";

  private Sections() {}

  static final class Writer {
    private final DataOutputStream out;
    private final CRC32 checksum = new CRC32();

    Writer(OutputStream out) throws IOException {
      this.out = new DataOutputStream(out);
      this.out.writeBytes(START + VERSION + "\n");
    }

    void add(byte[] section) {
      checksum.update(section);
      try {
        out.writeInt(section.length);
        out.write(section);
        out.writeInt((int) checksum.getValue());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    void end() throws IOException {
      add(new byte[0]);
      out.flush();
    }
  }

  static final class Reader {
    private final DataInputStream in;
    private final String name;
    private final CRC32 checksum = new CRC32();

    /** {@code name} is what messages call the model. */
    Reader(InputStream in, String name) throws IOException {
      this.in = new DataInputStream(in);
      this.name = name;
      StringBuilder line = new StringBuilder();
      for (int next = in.read();
          next >= 0 && next != '\n' && line.length() < 64;
          next = in.read()) {
        line.append((char) next);
      }
      if (!line.toString().matches(START + "[1-9]\\d{0,8}")) {
        throw damaged();
      }
      int version = Integer.parseInt(line.substring(START.length()));
      if (version > VERSION) {
        throw new Refusal(
            name
                + " is a model of format "
                + version
                + ", which is newer than this release reads ("
                + VERSION
                + "). Upgrade alsoread, or fit the model again with this release.");
      }
    }

    byte[] next() throws IOException {
      try {
        byte[] section = in.readNBytes(Math.max(0, in.readInt()));
        checksum.update(section);
        if (in.readInt() != (int) checksum.getValue() || (section.length == 0 && in.read() >= 0)) {
          throw damaged();
        }
        return section;
      } catch (EOFException cut) {
        throw damaged();
      }
    }

    private Refusal damaged() {
      return new Refusal(name + " is damaged, or is no model. Copy it again, or fit it again.");
    }
  }
}
