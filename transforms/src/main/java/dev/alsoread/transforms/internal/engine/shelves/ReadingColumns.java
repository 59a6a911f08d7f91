package dev.alsoread.transforms.internal.engine.shelves;

import dev.alsoread.transforms.internal.engine.packed.Bytes;
import dev.alsoread.transforms.internal.engine.packed.Slice;

/**
 * What a reading has besides its user and its book. Packed, that is a byte of flags, and then the
 * time, the order, the quantity and the kind, if the flags say so. Reused from reading to reading.
 */
public final class ReadingColumns {
  public static final long NO_QUANTITY = Long.MIN_VALUE;

  private static final int HAS_TIME = 1;
  private static final int HAS_KIND = 2;
  private static final int IS_UNCOUNTED = 4;
  private static final int HAS_ORDER = 8;
  private static final int HAS_QUANTITY = 16;

  /** Quantities are added up in millionths, so that their order does not matter. */
  private static final double ONE = 1e6;

  /** Far beyond any order, and low enough that no sum overflows. */
  private static final double GREATEST_QUANTITY = 1e9;

  /** NaN if there is none. */
  public double time = Double.NaN;

  /** The fingerprint of its id, or 0. */
  public long order;

  public long quantity = NO_QUANTITY;
  public final Slice kind = new Slice();
  public boolean isCounted = true;

  /** NaN is none. */
  public void setQuantity(double amount) {
    double size = Math.min(Math.abs(amount), GREATEST_QUANTITY);
    quantity =
        Double.isNaN(amount)
            ? NO_QUANTITY
            : (long) Math.signum(amount) * Math.max(1, Math.round(ONE * size));
  }

  public void clear() {
    time = Double.NaN;
    order = 0;
    quantity = NO_QUANTITY;
    kind.truncate(0);
    isCounted = true;
  }

  /** 0 for a reading that is only a user and a book. */
  public byte flags() {
    return (byte)
        ((Double.isNaN(time) ? 0 : HAS_TIME)
            | (kind.isEmpty() ? 0 : HAS_KIND)
            | (order == 0 ? 0 : HAS_ORDER)
            | (quantity == NO_QUANTITY ? 0 : HAS_QUANTITY)
            | (isCounted ? 0 : IS_UNCOUNTED));
  }

  /** Writes what follows the flags. */
  void write(Bytes out) {
    if (!Double.isNaN(time)) {
      // Adding 0 turns -0 into it. Round numbers end in zero bytes, which reversed take no room.
      out.writeNumber(Long.reverseBytes(Double.doubleToLongBits(time + 0.0)));
    }
    if (order != 0) {
      out.writeNumber(order);
    }
    if (quantity != NO_QUANTITY) {
      out.writeNumber(quantity);
    }
    if (!kind.isEmpty()) {
      out.writeField(kind);
    }
  }

  /** Takes the flags and the columns off a packed value, which leaves the book. */
  public Slice take(Slice value) {
    int flags = value.at(0);
    value.skip(1);
    time =
        (flags & HAS_TIME) == 0
            ? Double.NaN
            : Double.longBitsToDouble(Long.reverseBytes(value.takeNumber()));
    order = (flags & HAS_ORDER) == 0 ? 0 : value.takeNumber();
    quantity = (flags & HAS_QUANTITY) == 0 ? NO_QUANTITY : value.takeNumber();
    if ((flags & HAS_KIND) == 0) {
      kind.truncate(0);
    } else {
      value.takeField(kind);
    }
    isCounted = (flags & IS_UNCOUNTED) == 0;
    return value;
  }
}
