package dev.alsoread.transforms.internal.live;

import dev.alsoread.transforms.internal.packed.Bytes;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.internal.shelves.ReadingWriter;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One user's distinct readings in a stream, in the form that checkpoints hold. Each is its book and
 * its kind, behind their lengths; a byte that is 1 if it counts; and its time's bits, with their
 * bytes reversed. Lengths and times are varints. It never changes, as Beam asks of state.
 */
public final class KeptShelf {
  public static final KeptShelf EMPTY = new KeptShelf(new byte[0]);

  private final byte[] bytes;

  KeptShelf(byte[] bytes) {
    this.bytes = bytes;
  }

  byte[] bytes() {
    return bytes;
  }

  private static final class Cursor {
    final Slice book = new Slice();
    final Slice kind = new Slice();
    final Slice rest;

    /** All but the time. */
    final Slice name = new Slice();

    boolean isCounted;
    double time;

    Cursor(KeptShelf shelf) {
      rest = Slice.of(shelf.bytes);
    }

    boolean next() {
      if (rest.isEmpty()) {
        return false;
      }
      name.set(rest);
      rest.takeField(book);
      rest.takeField(kind);
      isCounted = rest.takeNumber() == 1;
      name.truncate(rest.from() - name.from());
      time = Double.longBitsToDouble(Long.reverseBytes(rest.takeNumber()));
      return true;
    }
  }

  private static void writeTime(double time, Bytes out) {
    out.writeNumber(Long.reverseBytes(Double.doubleToLongBits(time)));
  }

  /** Gives each reading of a batch as a shelf of its own, with its user. */
  public static void each(Pairs batch, BiConsumer<String, KeptShelf> out) {
    for (Pairs.Cursor pair = batch.cursor(); pair.next(); ) {
      int flags = pair.value.at(0);
      Slice rest = pair.value.skip(1);
      double time = ReadingWriter.takeTime(flags, rest);
      Slice kind = ReadingWriter.takeKind(flags, rest);
      Bytes reading = new Bytes();
      reading.writeField(rest);
      reading.writeField(kind);
      reading.write(ReadingWriter.isCounted(flags) ? 1 : 0);
      writeTime(time, reading);
      out.accept(pair.key.toString(), new KeptShelf(reading.toArray()));
    }
  }

  /** Adds a shelf of one. As in a batch, a reading that is repeated has its earliest time. */
  public KeptShelf with(KeptShelf one) {
    Cursor added = new Cursor(one);
    added.next();
    Bytes all = new Bytes();
    for (Cursor known = new Cursor(this); known.next(); ) {
      if (known.name.sameAs(added.name)) {
        all.write(bytes, 0, known.name.from() + known.name.length());
        writeTime(Math.min(known.time, added.time), all);
        all.write(known.rest);
        return new KeptShelf(all.toArray());
      }
    }
    all.write(bytes);
    all.write(one.bytes);
    return new KeptShelf(all.toArray());
  }

  void copy(Slice user, ReadingWriter out) {
    for (Cursor reading = new Cursor(this); reading.next(); ) {
      out.add(user, reading.book, reading.time, reading.kind, reading.isCounted);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof KeptShelf shelf && Arrays.equals(bytes, shelf.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }
}
