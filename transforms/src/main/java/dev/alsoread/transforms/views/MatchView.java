package dev.alsoread.transforms.views;

import java.util.function.Consumer;

/**
 * Rows of both sides of a join that share a key. {@link JoinKind} turns it into joined rows.
 *
 * <p>A key may come as several matches. Each of its pairs is in exactly one, and each of its rows
 * is <em>owned</em> by exactly one, which alone may emit or count that row by itself.
 */
public interface MatchView {
  /** The key. */
  Text key();

  /** The left side's rows. */
  Rows left();

  /** The right side's rows. */
  Rows right();

  /** Whether both sides have the key, here or elsewhere. */
  boolean isMatched();

  /** True for exactly one match of each key that both sides have. */
  boolean speaksForKey();

  /** The size of all this key's pairs if it repeats on both sides; otherwise 0. */
  double repeatedBytes();

  /**
   * The sum of {@link #repeatedBytes} over all keys, known before any pair is made. It is exact in
   * a broadcast join. A shuffle estimates it from the keys at hand, so no result may depend on it.
   */
  double forecastBytes();

  /** One side's rows, in no particular order. */
  interface Rows {
    /** Gives the rows to pair with the other side's. */
    void forEach(Consumer<Text> action);

    /** Gives the rows that this match owns. */
    void forEachOwned(Consumer<Text> action);

    /** How many rows this match owns. */
    long ownedCount();

    /** The key's rows on this side in the whole input. Exact when the key is matched. */
    long totalCount();

    /** The size of those rows. */
    long totalBytes();
  }
}
