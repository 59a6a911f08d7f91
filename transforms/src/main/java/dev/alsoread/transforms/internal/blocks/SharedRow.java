package dev.alsoread.transforms.internal.blocks;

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

  /** A copy of some entries, which outlives the kernel's reused arrays. */
  public SharedRow copy(int from, int to) {
    return new SharedRow(
        book,
        to - from,
        Arrays.copyOfRange(others, from, to),
        Arrays.copyOfRange(shared, from, to),
        Arrays.stream(weights)
            .map(sums -> Arrays.copyOfRange(sums, from, to))
            .toArray(long[][]::new));
  }
}
