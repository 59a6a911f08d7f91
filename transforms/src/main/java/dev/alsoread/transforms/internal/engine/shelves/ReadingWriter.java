package dev.alsoread.transforms.internal.engine.shelves;

import dev.alsoread.transforms.internal.engine.packed.Bytes;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Packs readings as {@link Pairs}. The key is the user. The value is the {@link ReadingColumns} and
 * the book.
 */
public final class ReadingWriter {
  /** Those of the next reading. They are cleared when it is added. */
  public final ReadingColumns next = new ReadingColumns();

  private final Pairs.Writer[] buckets;
  private final Bytes value = new Bytes();
  private final Slice view = new Slice();

  public ReadingWriter(int batchBytes, Consumer<Pairs> out) {
    this(new Pairs.Writer[] {new Pairs.Writer(batchBytes, out)});
  }

  /** Sends all of a user's readings to one of the buckets. */
  public ReadingWriter(Pairs.Writer[] buckets) {
    this.buckets = buckets;
  }

  public void add(Slice user, Slice book) {
    Pairs.Writer pairs = buckets[buckets.length == 1 ? 0 : user.shareOf(buckets.length)];
    byte flags = next.flags();
    if (flags == 0) {
      pairs.add(user, flags, book);
      return;
    }
    value.clear();
    next.write(value);
    next.clear();
    value.write(book);
    pairs.add(user, flags, value.view(view));
  }

  public void flush() {
    Arrays.stream(buckets).forEach(Pairs.Writer::flush);
  }
}
