package dev.alsoread.transforms.rules;

import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The judge of {@link Series}. */
final class NextVolumes implements Judge {
  private static final int NONE = -1;
  private static final int[] NO_BOOK = {};

  private final int[] seriesOf;

  /** NaN if a book has none. */
  private final double[] volumeOf;

  /** For each series, the books that are each whole volume. */
  private final Int2ObjectMap<TreeMap<Double, int[]>> volumes = new Int2ObjectOpenHashMap<>();

  private final Int2DoubleMap highest = new Int2DoubleOpenHashMap();
  private final IntSet listed = new IntOpenHashSet();

  // Each series' next volume, found once for a list: a series is asked about for many entries.
  private final int[][] next;
  private final long[] foundFor;
  private long list;

  NextVolumes(BookValues books) {
    seriesOf = new int[books.books()];
    volumeOf = new double[books.books()];
    next = new int[books.values()][];
    foundFor = new long[books.values()];
    Arrays.fill(seriesOf, NONE);
    BitSet done = new BitSet();
    for (int book = 0; book < seriesOf.length; book++) {
      if (books.count(book) > 0 && !done.get(book)) {
        int[] editions = books.editionsOf(book);
        Arrays.stream(editions).forEach(done::set);
        addWork(editions, books);
      }
    }
  }

  private void addWork(int[] editions, BookValues books) {
    int first =
        Arrays.stream(editions).filter(book -> books.count(book) > 0).findFirst().orElseThrow();
    int series = books.value(first, 0);
    double volume =
        books.count(first) > 1 ? Double.parseDouble(books.text(books.value(first, 1))) : Double.NaN;
    for (int edition : editions) {
      seriesOf[edition] = series;
      volumeOf[edition] = volume;
    }
    if (books.count(first) > 2) {
      volumes
          .computeIfAbsent(series, unused -> new TreeMap<>())
          .merge(
              volume,
              editions,
              (a, b) -> IntStream.concat(Arrays.stream(a), Arrays.stream(b)).toArray());
    }
  }

  @Override
  public void start(int[] had, boolean isPage) {
    list++;
    highest.clear();
    for (int book : had) {
      if (seriesOf[book] != NONE && volumeOf[book] > highest.get(seriesOf[book])) {
        highest.put(seriesOf[book], volumeOf[book]);
      }
    }
  }

  @Override
  public int @Nullable [] standIns(int entry) {
    int series = seriesOf[entry];
    if (series == NONE) {
      return null;
    }
    if (foundFor[series] != list) {
      foundFor[series] = list;
      TreeMap<Double, int[]> whole = volumes.get(series);
      Map.Entry<Double, int[]> volume =
          whole == null ? null : whole.higherEntry(highest.get(series));
      next[series] = volume == null ? NO_BOOK : volume.getValue();
    }
    return next[series].length == 0 && Double.isNaN(volumeOf[entry]) ? null : next[series];
  }

  @Override
  public boolean hasRoom(int book) {
    return seriesOf[book] == NONE || !listed.contains(seriesOf[book]);
  }

  @Override
  public void add(int book) {
    listed.add(seriesOf[book]);
  }

  @Override
  public void clear() {
    listed.clear();
  }
}
