package dev.alsoread.transforms.internal.engine.model;

import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.storage.Folder;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One named list of the books whose code leaves one remainder. A book's slot is the quotient. The
 * bytes are the number of slots, where each slot's {@link Links} start and the last one's end, and
 * then the links; numbers are little-endian ints.
 *
 * <p>A shard that is in a file travels as the file's name, and any other as its bytes.
 */
public record Shard(Id id, Place place) implements Serializable {
  /** Of no list. It keeps a side input from being empty. */
  public static final Shard NONE = new Builder("", 0, 1).build(null);

  /** A list of less is one shard, and needs no file of its own. */
  private static final long SMALL_BYTES = 4 << 20;

  private static final Pattern FILE = Pattern.compile("list-[a-z0-9-]+-\\d+-[0-9a-f]{16}\\.bin");

  /** Which shard it is, of how many, and what it holds. */
  public record Id(String list, int index, int count, int length, long checksum)
      implements Serializable {
    /** Other bytes have another name, so a new model's files can lie beside the old one's. */
    public String file() {
      return String.format(
          Locale.ROOT,
          "list-%s-%d-%016x.bin",
          ("n " + list)
              .toLowerCase(Locale.ROOT)
              .replaceAll("[^a-z0-9]+", "-")
              .replaceFirst("^n-(?=.)", ""),
          index,
          checksum);
    }

    /** Whether it is saved in the model's main file. */
    public boolean isSmall() {
      return count == 1;
    }
  }

  /** Where the bytes are. */
  public sealed interface Place extends Serializable permits Held, Stored {
    ByteBuffer bytes(Id id);
  }

  /** In this process: in the heap, or in a file that only this process may be able to see. */
  static final class Held implements Place {
    private transient ByteBuffer bytes;

    Held(ByteBuffer bytes) {
      this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public ByteBuffer bytes(Id id) {
      return bytes;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeInt(bytes.limit());
      copy(bytes, out);
    }

    private void readObject(ObjectInputStream in) throws IOException {
      bytes = ByteBuffer.allocate(in.readInt()).order(ByteOrder.LITTLE_ENDIAN);
      in.readFully(bytes.array());
    }
  }

  /** In a file that all workers can read. */
  record Stored(Folder folder, String file, long offset) implements Place {
    @Override
    public ByteBuffer bytes(Id id) {
      return MappedFiles.shared(this, id);
    }
  }

  /**
   * How many shards a list has. Their number and their size both grow as the root of its size, so a
   * task holds little of it, and there are few files. It depends on no setting of the run, since
   * equal models must be equal bytes.
   */
  public static int countFor(int books, long bytesPerBook) {
    long most = books * bytesPerBook;
    return most < SMALL_BYTES ? 1 : (int) Math.ceil(2 * Math.sqrt((double) (most >> 20)));
  }

  public static boolean isFile(String name) {
    return FILE.matcher(name).matches();
  }

  public ByteBuffer bytes() {
    return place.bytes(id);
  }

  /** The shard as a file of this folder. */
  public Shard storedIn(Folder folder) {
    Stored stored = new Stored(folder, id.file(), 0);
    try {
      if (!stored.equals(place)) {
        folder.write(id.file(), this::writeTo);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Shard(id, stored);
  }

  /** The shard, mapped for this process alone. */
  public Shard held() {
    return held(false);
  }

  /** The same from a copy of its file. */
  public Shard copied() {
    return held(true);
  }

  private Shard held(boolean isCopy) {
    return place instanceof Stored file
        ? new Shard(id, new Held(MappedFiles.map(file, id, isCopy)))
        : this;
  }

  void writeTo(OutputStream out) throws IOException {
    copy(bytes(), out);
  }

  private static void copy(ByteBuffer bytes, OutputStream out) throws IOException {
    Channels.newChannel(out).write(bytes.duplicate());
  }

  /** Two sums that the processor computes, since one of 32 bits is too few to name a file by. */
  static long checksum(ByteBuffer bytes) {
    CRC32C high = new CRC32C();
    CRC32 low = new CRC32();
    high.update(bytes.duplicate());
    low.update(bytes.duplicate());
    return high.getValue() << Integer.SIZE | low.getValue();
  }

  /**
   * Collects a shard's lists, in any order. Their bytes must stay as they are until it is built.
   */
  public static final class Builder {
    private final String list;
    private final int index;
    private final int count;
    private final ObjectArrayList<@Nullable Slice> slots = new ObjectArrayList<>();

    public Builder(String list, int index, int count) {
      this.list = list;
      this.index = index;
      this.count = count;
    }

    public void put(int book, Slice links) {
      if (!links.isEmpty()) {
        while (slots.size() <= book / count) {
          slots.add(null);
        }
        slots.set(book / count, new Slice().set(links));
      }
    }

    /** Puts it in the folder, if there is one and the list is not small. */
    public Shard build(@Nullable Folder folder) {
      int start = Integer.BYTES * (slots.size() + 2);
      long size =
          start + slots.stream().mapToLong(links -> links == null ? 0 : links.length()).sum();
      ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(size)).order(ByteOrder.LITTLE_ENDIAN);
      bytes.putInt(slots.size()).putInt(start);
      for (Slice links : slots) {
        if (links != null) {
          bytes.put(start, links.array(), links.from(), links.length());
          start += links.length();
        }
        bytes.putInt(start);
      }
      Shard shard =
          new Shard(new Id(list, index, count, start, checksum(bytes.rewind())), new Held(bytes));
      return folder == null || shard.id.isSmall() ? shard : shard.storedIn(folder);
    }
  }
}
