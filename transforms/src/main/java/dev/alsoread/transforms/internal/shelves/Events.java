package dev.alsoread.transforms.internal.shelves;

import dev.alsoread.transforms.internal.packed.IntLists;
import dev.alsoread.transforms.internal.packed.Texts;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.util.List;

/**
 * Each user's distinct readings, in no particular order: one for each book and kind, at its
 * earliest time. An event is named by its place in {@code books.values()}.
 *
 * @param kinds indexes into {@code kindNames}, complemented if the reading is not counted; empty,
 *     as {@code times} is, when every reading is only a user and a book
 */
public record Events(IntLists books, Texts kindNames, int[] kinds, double[] times)
    implements Serializable {

  /** A test of one of a user's events. */
  public interface Test {
    boolean passes(int user, int event);
  }

  static Events plain(IntLists books) {
    return new Events(books, Texts.of(List.of("")), new int[0], new double[0]);
  }

  private boolean isPlain() {
    return kinds.length == 0;
  }

  public boolean isCounted(int event) {
    return isPlain() || kinds[event] >= 0;
  }

  /** NaN if there is none. */
  public double time(int event) {
    return isPlain() ? Double.NaN : times[event];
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
    return select((user, event) -> isCounted(event) == counted).books.distinctInPlace(bound);
  }

  public Events select(Test test) {
    Builder kept = new Builder(kindNames);
    for (int user = 0; user < books.count(); user++) {
      for (int event = books.from(user); event < books.to(user); event++) {
        if (!test.passes(user, event)) {
          continue;
        }
        if (isPlain()) {
          kept.books.add(books.values()[event]);
        } else {
          kept.add(books.values()[event], kinds[event], times[event]);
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

    Builder(Texts kindNames) {
      this.kindNames = kindNames;
    }

    int size() {
      return books.valueCount();
    }

    int kind(int event) {
      return kinds.getInt(event);
    }

    void add(int book, int kind, double time) {
      books.add(book);
      kinds.add(kind);
      times.add(time);
    }

    /** If either has no time, the earliest is unknown. */
    void repeat(int event, double time) {
      times.set(event, Math.min(times.getDouble(event), time));
    }

    void endUser() {
      books.endList();
    }

    Events build() {
      return new Events(books.build(), kindNames, kinds.toIntArray(), times.toDoubleArray());
    }
  }
}
