package dev.alsoread.transforms.internal.engine.shelves;

import dev.alsoread.transforms.internal.engine.packed.Slice;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The counted books that a user took together: in one order, or where readings have none, at one
 * moment.
 *
 * @param time the earliest of its readings, or NaN
 * @param books indexes into the batch's books, distinct, in no particular order
 */
public record Basket(double time, long order, int[] books) {
  /** A user's baskets of the events that pass, oldest first. */
  public static List<Basket> of(Events events, int user, Events.Test test) {
    record Line(double time, long order, int book) {}
    List<Line> lines = new ArrayList<>();
    for (int event = events.books().from(user); event < events.books().to(user); event++) {
      int book = events.books().values()[event];
      if (events.isCounted(event) && test.passes(user, event)) {
        events.forEachTime(event, (time, order) -> lines.add(new Line(time, order, book)));
      }
    }
    Comparator<Line> byBasket =
        Comparator.comparingLong(Line::order)
            .thenComparingDouble(line -> line.order == 0 ? line.time : 0);
    lines.sort(byBasket.thenComparingInt(Line::book));
    List<Basket> baskets = new ArrayList<>();
    IntArrayList books = new IntArrayList();
    for (int at = 0; at < lines.size(); books.clear()) {
      Line first = lines.get(at);
      double time = first.time;
      for (; at < lines.size() && byBasket.compare(first, lines.get(at)) == 0; at++) {
        time = Math.min(time, lines.get(at).time);
        if (books.isEmpty() || books.topInt() != lines.get(at).book) {
          books.add(lines.get(at).book);
        }
      }
      baskets.add(new Basket(time, first.order, books.toIntArray()));
    }
    baskets.sort((a, b) -> LaterTimes.compare(a.time, a.order, b.time, b.order));
    return baskets;
  }

  /** Whether a reading of its user, at this time and in this order, is one of it. */
  public boolean has(double when, long in) {
    return in == order && (order != 0 || Double.compare(when, time) == 0);
  }

  /** Whether such a reading comes before it. */
  public boolean follows(double when, long in) {
    return !has(when, in) && LaterTimes.compare(when, in, time, order) < 0;
  }

  /** A hash of it and its user, the same on every machine. */
  public long hash(long salt, Slice user) {
    return hash(salt, user, time, order);
  }

  static long hash(long salt, Slice user, double time, long order) {
    return HashCommon.murmurHash3(
        HashCommon.murmurHash3(salt ^ user.fingerprint())
            + (order != 0 ? order : Double.doubleToLongBits(time)));
  }
}
