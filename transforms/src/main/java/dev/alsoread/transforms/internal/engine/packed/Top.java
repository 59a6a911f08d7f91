package dev.alsoread.transforms.internal.engine.packed;

import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.longs.LongHeaps;

/**
 * Keeps the best few of many books. A book's standing is one long: a score that is not negative
 * above the complement of its place by id, so that a larger long is better and ties go by id.
 */
public final class Top {
  private final StandingSorter sorter = new StandingSorter();
  private long[] heap = new long[16]; // The worst is at the root.
  private int size;
  private int capacity;
  private long floor;

  public static long standing(int score, int idPlace) {
    return (long) score << 32 | (Integer.MAX_VALUE - idPlace);
  }

  /** Floats that are not negative sort as their bits do. */
  public static long standingOfFloat(float score, int idPlace) {
    return standing(Float.floatToRawIntBits(score), idPlace);
  }

  public static int score(long standing) {
    return (int) (standing >>> 32);
  }

  public static float floatScore(long standing) {
    return Float.intBitsToFloat(score(standing));
  }

  public static int idPlace(long standing) {
    return Integer.MAX_VALUE - (int) standing;
  }

  public void reset(int capacity) {
    this.capacity = capacity;
    size = 0;
    floor = capacity == 0 ? Long.MAX_VALUE : 0;
  }

  /** The standing to beat: 0 until the top is full. */
  public long floor() {
    return floor;
  }

  /** Whether the standing is among the best so far. */
  public boolean offer(long standing) {
    if (standing <= floor) {
      return false;
    }
    if (size < capacity) {
      heap = LongArrays.grow(heap, size + 1);
      heap[size++] = standing;
      if (size < capacity) {
        return true;
      }
      LongHeaps.makeHeap(heap, size, null);
    } else {
      heap[0] = standing;
      LongHeaps.downHeap(heap, size, 0, null);
    }
    floor = heap[0];
    return true;
  }

  /** Ends the offers and returns how many were kept; {@link #get} then gives them best first. */
  public int sort() {
    sorter.sort(heap, size);
    return size;
  }

  public long get(int rank) {
    return heap[size - 1 - rank];
  }
}
