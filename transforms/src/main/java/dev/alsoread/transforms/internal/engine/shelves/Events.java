package dev.alsoread.transforms.internal.engine.shelves;

import dev.alsoread.transforms.internal.engine.packed.IntLists;
import dev.alsoread.transforms.internal.engine.packed.Texts;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Each user's distinct readings, in no particular order: one event for each book and kind, at its
 * earliest time. An event is named by its place in {@code books.values()}. The later times at which
 * it happened are its {@link LaterTimes}.
 *
 * @param kinds indexes into {@code kindNames}, complemented if the reading is not counted; empty,
 *     as {@code times} is, when every reading is only a user and a book
 * @param orders the fingerprint of each event's order, or 0; empty when no reading has one
 */
public record Events(
    IntLists books, Texts kindNames, int[] kinds, double[] times, long[] orders, LaterTimes repeats)
    implements Serializable {
  /** A test of one of a user's events. */
  public interface Test {
    boolean passes(int user, int event);
  }

  /** A test of one of the times at which an event happened. */
  public interface When {
    boolean passes(int user, int event, double time, long order);

    default When negate() {
      return (user, event, time, order) -> !passes(user, event, time, order);
    }
  }

  /** Takes one time at which an event happened. */
  public interface Occurrences {
    void add(double time, long order);
  }

  static Events plain(IntLists books) {
    return new Events(
        books, Texts.of(List.of("")), new int[0], new double[0], new long[0], LaterTimes.NONE);
  }

  boolean isPlain() {
    return kinds.length == 0;
  }

  public boolean isCounted(int event) {
    return isPlain() || kinds[event] >= 0;
  }

  /** NaN if there is none. */
  public double time(int event) {
    return isPlain() ? Double.NaN : times[event];
  }

  /** The fingerprint of its first order, or 0. */
  public long order(int event) {
    return orders.length == 0 ? 0 : orders[event];
  }

  /** Gives each time at which the event happened, the earliest first. */
  public void forEachTime(int event, Occurrences out) {
    out.add(time(event), order(event));
    repeats.forEach(event, out);
  }

  /** Gives each time at which the event happened again. */
  public void forEachRepeat(int event, Occurrences out) {
    repeats.forEach(event, out);
  }

  /** Whether the test passes every time that the event happened. */
  boolean always(int user, int event, When test) {
    for (int at = repeats.first(event); repeats.isOf(at, event); at++) {
      if (!test.passes(user, event, repeats.times()[at], repeats.orders()[at])) {
        return false;
      }
    }
    return test.passes(user, event, time(event), order(event));
  }

  /** An event's kind; empty if there is none. */
  public String kind(int event) {
    return kindNames.string(kindIndex(event));
  }

  public int kindIndex(int event) {
    return isPlain() ? 0 : Math.max(kinds[event], ~kinds[event]);
  }

  /** Each user's distinct books, of which there are {@code bound}, counted or else uncounted. */
  public IntLists books(boolean counted, int bound) {
    if (isPlain()) {
      return counted ? books : IntLists.empty(books.count());
    }
    return booksOf((user, event) -> isCounted(event) == counted).distinctInPlace(bound);
  }

  /** The books of each user's events that pass. */
  IntLists booksOf(Test test) {
    IntLists.Builder kept = new IntLists.Builder();
    for (int user = 0; user < books.count(); user++) {
      for (int event = books.from(user); event < books.to(user); event++) {
        if (test.passes(user, event)) {
          kept.add(books.values()[event]);
        }
      }
      kept.endList();
    }
    return kept.build();
  }

  /** The events with only the times that pass. */
  Events select(When test) {
    if (isPlain()) {
      return plain(booksOf((user, event) -> test.passes(user, event, Double.NaN, 0)));
    }
    Builder kept = new Builder(kindNames);
    for (int user = 0; user < books.count(); user++) {
      for (int event = books.from(user); event < books.to(user); event++) {
        int place = kept.size();
        if (test.passes(user, event, times[event], order(event))) {
          kept.add(books.values()[event], kinds[event], times[event], order(event));
        }
        for (int at = repeats.first(event); repeats.isOf(at, event); at++) {
          double time = repeats.times()[at];
          long order = repeats.orders()[at];
          if (test.passes(user, event, time, order)) {
            if (kept.size() == place) {
              kept.add(books.values()[event], kinds[event], time, order);
            } else {
              kept.repeat(place, time, order);
            }
          }
        }
      }
      kept.endUser();
    }
    return kept.build();
  }

  /** The events of some users, with other numbers for their books. */
  Events ofUsers(int[] users, IntUnaryOperator renumber) {
    Builder kept = new Builder(kindNames);
    for (int user : users) {
      for (int event = books.from(user); event < books.to(user); event++) {
        int book = renumber.applyAsInt(books.values()[event]);
        if (isPlain()) {
          kept.books.add(book);
        } else {
          kept.copy(this, event, book, kinds[event]);
        }
      }
      kept.endUser();
    }
    return kept.build();
  }

  /** Collects the events of one user after another. */
  static final class Builder {
    private final Texts kindNames;
    private final IntLists.Builder books = new IntLists.Builder();
    private final IntArrayList kinds = new IntArrayList();
    private final DoubleArrayList times = new DoubleArrayList();
    private final LongArrayList orders = new LongArrayList();
    private final LaterTimes.Builder repeats = new LaterTimes.Builder();

    Builder(Texts kindNames) {
      this.kindNames = kindNames;
    }

    int size() {
      return books.valueCount();
    }

    int kind(int event) {
      return kinds.getInt(event);
    }

    void add(int book, int kind, double time, long order) {
      books.add(book);
      kinds.add(kind);
      times.add(time);
      setOrder(size() - 1, order);
    }

    private void setOrder(int event, long order) {
      while (order != 0 && orders.size() <= event) {
        orders.add(0);
      }
      if (event < orders.size()) {
        orders.set(event, order);
      }
    }

    /** Adds another's event, with its repeats. */
    void copy(Events from, int event, int book, int kind) {
      add(book, kind, from.time(event), from.order(event));
      from.repeats.forEach(event, (time, order) -> repeats.add(size() - 1, time, order));
    }

    /**
     * Notes that an event happened at another time, or in another order. The earliest is the
     * event's own.
     */
    void repeat(int event, double time, long order) {
      long known = event < orders.size() ? orders.getLong(event) : 0;
      int comparison = LaterTimes.compare(time, order, times.getDouble(event), known);
      if (comparison > 0) {
        repeats.add(event, time, order);
      } else if (comparison < 0) {
        repeats.add(event, times.set(event, time), known);
        setOrder(event, order);
      }
    }

    void endUser() {
      books.endList();
    }

    Events build() {
      orders.size(orders.isEmpty() ? 0 : size());
      return new Events(
          books.build(),
          kindNames,
          kinds.toIntArray(),
          times.toDoubleArray(),
          orders.toLongArray(),
          repeats.build());
    }
  }
}
