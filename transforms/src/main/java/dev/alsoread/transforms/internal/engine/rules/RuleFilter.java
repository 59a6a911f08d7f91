package dev.alsoread.transforms.internal.engine.rules;

import dev.alsoread.transforms.internal.engine.packed.IntLists;
import dev.alsoread.transforms.rules.Judge;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;

/** Cuts ranked entries to a list that keeps the rules. Reused from list to list. */
public final class RuleFilter {
  private static final int NONE = -1;

  private final RuleIndex stock;
  private final Judge[] judges;
  private final BitSet barredWorks = new BitSet();
  private final BitSet excludedWorks = new BitSet();
  private final IntSet listedWorks = new IntOpenHashSet();
  private final IntArrayList books = new IntArrayList();
  private final IntArrayList entries = new IntArrayList();
  private IntPredicate mayOffer = book -> true;
  private IntPredicate isOwn = entry -> false;
  private int[] ownEditions = {};

  /** Scored books, in the codes of the {@link RuleIndex}. */
  public interface Entries {
    /** Ranks the best {@code wanted} that pass, or all if they are fewer, and returns how many. */
    int rank(int wanted, IntPredicate passes);

    int code(int index);
  }

  public RuleFilter(RuleIndex stock) {
    this.stock = stock;
    judges = stock.judges();
  }

  /** Starts on a list that offers only books that pass, and no edition of those had or excluded. */
  public void start(int[] had, int[] excluded, boolean isPage, IntPredicate mayOffer) {
    this.mayOffer = mayOffer;
    isOwn = entry -> false;
    excludedWorks.clear();
    Arrays.stream(excluded).forEach(book -> excludedWorks.set(stock.workOf(book)));
    barredWorks.clear();
    barredWorks.or(excludedWorks);
    Arrays.stream(had).forEach(book -> barredWorks.set(stock.workOf(book)));
    for (Judge judge : judges) {
      judge.start(had, isPage);
    }
  }

  /** Lets this list have the user's own entries, each as an edition that they have. */
  public void offerAgain(IntPredicate isOwn, int[] editions) {
    this.isOwn = isOwn;
    ownEditions = editions;
  }

  /** Makes the list. Few entries give way to one another, so more are ranked only when needed. */
  public void cut(Entries ranked, IntPredicate mayRank, int top) {
    for (long depth = 3L * top; ; depth *= 4) {
      int wanted = (int) Math.min(Integer.MAX_VALUE, depth);
      int size = ranked.rank(wanted, entry -> mayRank.test(entry) && shownFor(entry) != NONE);
      clear();
      for (int index = 0; index < size && books.size() < top; index++) {
        offer(ranked.code(index), index);
      }
      if (books.size() == top || size < wanted) {
        return;
      }
    }
  }

  /**
   * Makes the list of books that are ranked already, and returns the one that earned each place.
   */
  public int[] cut(int[] ranked, int top) {
    clear();
    for (int index = 0; index < ranked.length && books.size() < top; index++) {
      if (shownFor(ranked[index]) != NONE) {
        offer(ranked[index], index);
      }
    }
    return entries.intStream().map(index -> ranked[index]).toArray();
  }

  private void clear() {
    books.clear();
    entries.clear();
    listedWorks.clear();
    for (Judge judge : judges) {
      judge.clear();
    }
  }

  private void offer(int entry, int index) {
    int book = shownFor(entry);
    for (Judge judge : judges) {
      if (!judge.hasRoom(book)) {
        return;
      }
    }
    if (listedWorks.add(stock.workOf(book))) {
      books.add(book);
      entries.add(index);
      for (Judge judge : judges) {
        judge.add(book);
      }
    }
  }

  /** The most-read book that may stand in the entry's place, if any. */
  private int shownFor(int entry) {
    int work = stock.workOf(entry);
    if (isOwn.test(entry)) {
      int[] own = Arrays.stream(ownEditions).filter(book -> stock.workOf(book) == work).toArray();
      return best(own, 0, own.length, excludedWorks);
    }
    if (barredWorks.get(work)) {
      return NONE;
    }
    for (Judge judge : judges) {
      int[] standIns = judge.standIns(entry);
      if (standIns != null) {
        return best(standIns, 0, standIns.length, barredWorks);
      }
    }
    IntLists editions = stock.editions();
    return best(editions.values(), editions.from(work), editions.to(work), barredWorks);
  }

  private int best(int[] choices, int from, int to, BitSet barred) {
    int best = NONE;
    for (int at = from; at < to; at++) {
      if ((best == NONE || stock.placeOf(choices[at]) < stock.placeOf(best))
          && !barred.get(stock.workOf(choices[at]))
          && mayShow(choices[at])) {
        best = choices[at];
      }
    }
    return best;
  }

  private boolean mayShow(int book) {
    for (Judge judge : judges) {
      if (!judge.mayShow(book)) {
        return false;
      }
    }
    return mayOffer.test(book);
  }

  public int size() {
    return books.size();
  }

  /** The book that is shown at a place of the list. */
  public int book(int place) {
    return books.getInt(place);
  }

  /** The index of the entry that earned the place. */
  public int entry(int place) {
    return entries.getInt(place);
  }
}
