package dev.alsoread.transforms.internal.live;

import dev.alsoread.transforms.internal.engine.packed.Bytes;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.shelves.Guests;
import dev.alsoread.transforms.internal.engine.shelves.ReadingColumns;
import dev.alsoread.transforms.internal.engine.shelves.ReadingWriter;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One user's readings in a stream, in the form that checkpoints hold. Each is its book and its
 * kind, behind their lengths; flags, which say whether it counts and what it has; its time's bits,
 * with their bytes reversed; any order; and any quantity. All numbers are varints. In version 1, no
 * reading had an order or a quantity, or was repeated. It never changes, as Beam asks of state.
 */
public final class KeptShelf {
  public static final KeptShelf EMPTY = new KeptShelf(new byte[0]);

  private static final int IS_COUNTED = 1;
  private static final int HAS_ORDER = 2;
  private static final int HAS_QUANTITY = 4;

  private final byte[] bytes;

  KeptShelf(byte[] bytes) {
    this.bytes = bytes;
  }

  byte[] bytes() {
    return bytes;
  }

  private static final class Cursor {
    final Slice book = new Slice();
    final ReadingColumns columns;
    final Slice rest;
    final Slice whole = new Slice();

    Cursor(KeptShelf shelf, ReadingColumns columns) {
      this.columns = columns;
      rest = Slice.of(shelf.bytes);
    }

    boolean next() {
      if (rest.isEmpty()) {
        return false;
      }
      whole.set(rest);
      rest.takeField(book);
      rest.takeField(columns.kind);
      long flags = rest.takeNumber();
      columns.isCounted = (flags & IS_COUNTED) != 0;
      columns.time = Double.longBitsToDouble(Long.reverseBytes(rest.takeNumber()));
      columns.order = (flags & HAS_ORDER) == 0 ? 0 : rest.takeNumber();
      columns.quantity =
          (flags & HAS_QUANTITY) == 0 ? ReadingColumns.NO_QUANTITY : rest.takeNumber();
      whole.truncate(rest.from() - whole.from());
      return true;
    }
  }

  /** Gives each reading of a batch as a shelf of its own, with its user. Guests have none. */
  public static void each(Pairs batch, BiConsumer<String, KeptShelf> out) {
    ReadingColumns columns = new ReadingColumns();
    for (Pairs.Cursor pair = batch.cursor(); pair.next(); ) {
      if (!Guests.isGuest(pair.key)) {
        out.accept(pair.key.toString(), of(columns.take(pair.value), columns));
      }
    }
  }

  private static KeptShelf of(Slice book, ReadingColumns columns) {
    boolean hasQuantity = columns.quantity != ReadingColumns.NO_QUANTITY;
    Bytes reading = new Bytes();
    reading.writeField(book);
    reading.writeField(columns.kind);
    reading.write(
        (columns.isCounted ? IS_COUNTED : 0)
            | (columns.order == 0 ? 0 : HAS_ORDER)
            | (hasQuantity ? HAS_QUANTITY : 0));
    reading.writeNumber(Long.reverseBytes(Double.doubleToLongBits(columns.time)));
    if (columns.order != 0) {
      reading.writeNumber(columns.order);
    }
    if (hasQuantity) {
      reading.writeNumber(columns.quantity);
    }
    return new KeptShelf(reading.toArray());
  }

  /**
   * Adds a shelf of one. A message that is delivered again changes nothing, unless it has a
   * quantity: an order may have two equal lines.
   */
  public KeptShelf with(KeptShelf one) {
    Slice added = Slice.of(one.bytes);
    for (Cursor known = new Cursor(this, new ReadingColumns()); known.next(); ) {
      if (known.whole.sameAs(added) && known.columns.quantity == ReadingColumns.NO_QUANTITY) {
        return this;
      }
    }
    byte[] all = Arrays.copyOf(bytes, bytes.length + one.bytes.length);
    System.arraycopy(one.bytes, 0, all, bytes.length, one.bytes.length);
    return new KeptShelf(all);
  }

  void copy(Slice user, ReadingWriter out) {
    for (Cursor reading = new Cursor(this, out.next); reading.next(); ) {
      out.add(user, reading.book);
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
