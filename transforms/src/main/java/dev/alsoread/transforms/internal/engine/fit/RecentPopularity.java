package dev.alsoread.transforms.internal.engine.fit;

import dev.alsoread.transforms.internal.engine.count.Catalogue;
import dev.alsoread.transforms.internal.engine.packed.Sizing;
import dev.alsoread.transforms.internal.engine.shelves.Events;
import dev.alsoread.transforms.internal.engine.shelves.LogProfile;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.io.Serializable;
import java.util.function.Consumer;

/**
 * Some books by their readings, each worth half as much for every half-life that it is older than
 * the latest. Parts of one list can be added in any order.
 */
public final class RecentPopularity implements Serializable {
  private final String group;
  private final Int2LongOpenHashMap sums = new Int2LongOpenHashMap();
  private final Int2IntOpenHashMap readers = new Int2IntOpenHashMap();

  /** What a reading of this time is worth. */
  public record Worth(LogProfile log, double halfLife) {
    long of(double time) {
      double age = log.latest() - log.placed(time);
      return Math.round(Sums.ONE * (age > 0 ? StrictMath.pow(0.5, age / halfLife) : 1));
    }
  }

  /** {@code group} says whose list it is, if there are several. */
  public RecentPopularity(String group) {
    this.group = group;
  }

  public String group() {
    return group;
  }

  /** Counts a reader, and every time at which they read the book. */
  public void count(Events events, int event, int book, Worth worth) {
    readers.addTo(book, 1);
    sums.addTo(book, worth.of(events.time(event)));
    events.forEachRepeat(
        event, (time, order) -> sums.addTo(book, Double.isNaN(time) ? 0 : worth.of(time)));
  }

  public RecentPopularity add(RecentPopularity other) {
    other.sums.forEach(sums::addTo);
    other.readers.forEach(readers::addTo);
    return this;
  }

  /** Gives it in parts that are short enough to shuffle. */
  public void emit(Sizing sizing, Consumer<RecentPopularity> out) {
    RecentPopularity part = new RecentPopularity(group);
    for (int book : sums.keySet().toIntArray()) {
      part.sums.put(book, sums.get(book));
      part.readers.put(book, readers.get(book));
      if (part.sums.size() >= sizing.batchInts() / 5) {
        out.accept(part);
        part = new RecentPopularity(group);
      }
    }
    out.accept(part);
  }

  public float score(int book) {
    return (float) (sums.get(book) / Sums.ONE);
  }

  public int readers(int book) {
    return readers.get(book);
  }

  /** The books with so many readers, best first. Equal scores rank by readers, and then by id. */
  public int[] ranked(int minReaders, Catalogue books) {
    int[] all = sums.keySet().intStream().filter(book -> readers(book) >= minReaders).toArray();
    IntComparator byScore = (a, b) -> Float.compare(score(b), score(a));
    IntComparator byReaders = (a, b) -> Integer.compare(readers(b), readers(a));
    IntComparator byId = (a, b) -> Integer.compare(books.idPlaces()[a], books.idPlaces()[b]);
    IntArrays.unstableSort(all, byScore.thenComparing(byReaders).thenComparing(byId));
    return all;
  }
}
