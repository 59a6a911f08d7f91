package dev.alsoread.transforms.internal.engine.packed;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/**
 * Sorts a few hundred {@linkplain Top#standing standings}. Their scores are spread out, so dealing
 * them into as many buckets leaves little to compare, and comparisons are what a processor
 * mispredicts.
 */
public final class StandingSorter {
  private static final int FEW = 24;

  private int[] starts = {};
  private long[] dealt = {};

  /** Puts the first {@code count} in ascending order. */
  public void sort(long[] standings, int count) {
    if (count <= FEW) {
      insert(standings, standings, count);
      return;
    }
    long least = Long.MAX_VALUE;
    long most = 0;
    for (int i = 0; i < count; i++) {
      least = Math.min(least, standings[i]);
      most = Math.max(most, standings[i]);
    }
    int buckets = 4 * Integer.highestOneBit(count);
    int shift =
        Math.max(
            0, Long.numberOfLeadingZeros(buckets - 1) - Long.numberOfLeadingZeros(most - least));
    starts = IntArrays.grow(starts, buckets + 1, 0);
    dealt = LongArrays.grow(dealt, count, 0);
    Arrays.fill(starts, 0, buckets + 1, 0);
    int fullest = 0;
    for (int i = 0; i < count; i++) {
      fullest = Math.max(fullest, ++starts[(int) ((standings[i] - least) >>> shift) + 1]);
    }
    if (fullest > 4 * FEW) {
      Arrays.sort(standings, 0, count);
      return;
    }
    for (int bucket = 1; bucket < buckets; bucket++) {
      starts[bucket] += starts[bucket - 1];
    }
    for (int i = 0; i < count; i++) {
      dealt[starts[(int) ((standings[i] - least) >>> shift)]++] = standings[i];
    }
    insert(dealt, standings, count);
  }

  private static void insert(long[] from, long[] into, int count) {
    for (int i = 0; i < count; i++) {
      long next = from[i];
      int at = i;
      for (; at > 0 && into[at - 1] > next; at--) {
        into[at] = into[at - 1];
      }
      into[at] = next;
    }
  }
}
