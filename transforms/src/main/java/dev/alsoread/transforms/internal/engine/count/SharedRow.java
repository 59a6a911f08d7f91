package dev.alsoread.transforms.internal.engine.count;

import dev.alsoread.transforms.internal.engine.packed.Bytes;
import java.io.Serializable;
import java.util.Arrays;

/**
 * For one book, the books that share a reader with it, itself included, in no particular order.
 * Only the first {@code size} entries of each array count.
 *
 * @param shared how many readers each of {@code others} shares with the book
 * @param weights the sums of each {@link Weighing}
 */
public record SharedRow(int book, int size, int[] others, int[] shared, long[][] weights)
    implements Serializable {

  /** How many other books share at least so many readers. */
  public int countSharing(int readers) {
    int count = 0;
    for (int i = 0; i < size; i++) {
      count += ((readers - 1 - shared[i]) & -(others[i] ^ book)) >>> 31; // No branch to mispredict.
    }
    return count;
  }

  /**
   * The row with one of its sums in the place of the shared readers. It is 0 where those are too
   * few, so that one person's orders tie nothing.
   */
  public SharedRow counting(int sum, int leastReaders) {
    int[] counts = new int[size];
    for (int i = 0; i < size; i++) {
      counts[i] =
          shared[i] < leastReaders ? 0 : (int) Math.min(Integer.MAX_VALUE - 1, weights[sum][i]);
    }
    return new SharedRow(book, size, others, counts, weights);
  }

  /** A copy, which outlives the kernel's reused arrays. */
  public SharedRow copy() {
    return new SharedRow(
        book,
        size,
        Arrays.copyOf(others, size),
        Arrays.copyOf(shared, size),
        Arrays.stream(weights).map(sums -> Arrays.copyOf(sums, size)).toArray(long[][]::new));
  }

  /**
   * Fills {@code out} with about so many bytes of entries for {@link RowKernel#add}, and returns
   * the next entry. A long row is in order, so a book takes a byte as the bits that differ from the
   * last.
   */
  public int write(int from, int bytes, Bytes out) {
    out.clear();
    int at = from;
    for (int previous = 0; at < size && out.size() < bytes; previous = others[at++]) {
      out.writeNumber(others[at] ^ previous);
      out.writeNumber(shared[at]);
      for (long[] sums : weights) {
        out.writeNumber(sums[at]);
      }
    }
    return at;
  }
}
