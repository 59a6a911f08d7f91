package dev.alsoread.transforms.internal.engine.advise;

import dev.alsoread.transforms.internal.engine.model.BookTable;
import dev.alsoread.transforms.internal.engine.model.Links;
import dev.alsoread.transforms.internal.engine.packed.StandingSorter;
import dev.alsoread.transforms.internal.engine.packed.Top;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Adds up lists, each times a weight, and finds the books with the greatest sums. */
public final class VoteSums {
  /** A bin is an eighth of a doubling. */
  private static final int BIN_SHIFT = 20;

  private final float[] sums; // Zero between uses.
  private final int[] touched;
  private final int[] idPlaces;
  private final int[] bins = new int[1 << (Integer.SIZE - 1 - BIN_SHIFT)];
  private final StandingSorter sorter = new StandingSorter();
  private int[] bits = {};
  private long[] standings = {};
  private int count;

  public VoteSums(BookTable books) {
    sums = new float[HashCommon.nextPowerOfTwo(books.size() + 1)];
    touched = new int[sums.length];
    idPlaces = books.idPlaces();
  }

  /** The weight must be large enough for no product to be 0. */
  public void add(Links list, float weight) {
    byte[] bytes = list.bytes();
    float[] sums = this.sums;
    int[] touched = this.touched;
    int count = this.count;
    for (int at = 0, end = list.end(); at < end; at += Links.BYTES) {
      long link = Links.link(bytes, at);
      // Masking lets the compiler drop the bounds checks.
      int book = Links.neighbour(link) & (sums.length - 1);
      float before = sums[book];
      touched[count & (touched.length - 1)] = book;
      count += (Float.floatToRawIntBits(before) - 1) >>> 31; // 1 if it was 0
      sums[book] = before + weight * Links.share(link);
    }
    this.count = count;
  }

  /**
   * Ends the sums, and returns the {@link Top#standing} of the best that pass, best first. Counting
   * them into bins is far cheaper than a heap, and only those of the top bins are tested.
   */
  public long[] best(int wanted, IntPredicate passes) {
    int bin = takeSums();
    int kept = 0;
    int seen = 0;
    for (long enough = (long) wanted + wanted / 8; kept < wanted && seen < count; ) {
      int ceiling = bin << BIN_SHIFT;
      while (seen < Math.min(enough, count)) {
        seen += bins[--bin];
      }
      kept = keep(bin << BIN_SHIFT, ceiling, passes, kept);
      // Expect the rest to pass as often as these did.
      enough = seen + 16 + 5L * seen * (wanted - kept) / (4L * kept + 4);
    }
    count = 0;
    sorter.sort(standings, kept);
    long[] best = new long[Math.min(wanted, kept)];
    for (int i = 0; i < best.length; i++) {
      best[i] = standings[kept - 1 - i];
    }
    return best;
  }

  /** Moves the sums to {@link #bits}, and returns the bin above the highest. */
  private int takeSums() {
    bits = IntArrays.grow(bits, count, 0);
    standings = LongArrays.grow(standings, count, 0);
    Arrays.fill(bins, 0);
    int most = 0;
    for (int i = 0; i < count; i++) {
      bits[i] = Float.floatToRawIntBits(sums[touched[i]]);
      sums[touched[i]] = 0;
      bins[bits[i] >>> BIN_SHIFT]++;
      most = Math.max(most, bits[i]);
    }
    return (most >>> BIN_SHIFT) + 1;
  }

  private int keep(int floor, int ceiling, IntPredicate passes, int kept) {
    for (int i = 0; i < count; i++) {
      if (bits[i] >= floor && bits[i] < ceiling && passes.test(touched[i])) {
        standings[kept++] = Top.standing(bits[i], idPlaces[touched[i]]);
      }
    }
    return kept;
  }
}
