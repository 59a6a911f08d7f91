package dev.alsoread.transforms.internal.model;

import static java.util.Objects.requireNonNull;

import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.internal.packed.Top;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a shelf vote, and gives each candidate its level in every channel. Reused from shelf to
 * shelf.
 */
public final class Ballot {
  /** How many candidates come from the votes, and how many more from the popular books. */
  public static final int VOTED = 150;

  public static final int POPULAR = 30;

  private final BookTable table;
  private final SignalLists lists;
  private final int signals;
  private final int weighings;
  private final Totals totals;
  private final Slice list = new Slice();
  private final IntArrayList candidates = new IntArrayList();

  /** Each candidate's place among them, from 1. Zero between shelves. */
  private final int[] placeOf;

  private int[] hits = {};
  private int[] voters = {};
  private float[] weights = {};
  private float[] sways = {};
  private float[] votes = {};
  private int cohort;

  public Ballot(BookTable table, SignalLists lists) {
    this.table = table;
    this.lists = lists;
    signals = table.design().signals().size();
    weighings = table.design().weighings();
    totals = new Totals(table);
    placeOf = new int[table.size()];
  }

  /**
   * Finds at least {@code wanted} candidates if there are so many, and returns their levels, a
   * channel at a time.
   */
  public byte[] poll(Voters shelf, int wanted, IntPredicate mayOffer) {
    for (int i = 0; i < candidates.size(); i++) {
      placeOf[candidates.getInt(i)] = 0;
    }
    candidates.clear();
    cohort = Design.cohort(shelf.books().length);
    weigh(shelf.cut());
    nominate(wanted, mayOffer);
    votes = new float[candidates.size() * signals * weighings];
    for (int voter = 0; voter < voters.length; voter++) {
      for (int signal = 0; signal < signals; signal++) {
        count(voter, signal);
      }
    }
    return levels();
  }

  /** Each weighing's weights add up to 1, or are all 0. */
  private void weigh(Voters shelf) {
    voters = shelf.books();
    weights = new float[voters.length * weighings];
    sways = new float[voters.length];
    for (int way = 0; way < weighings; way++) {
      float total = 0;
      for (int voter = 0; voter < voters.length; voter++) {
        weights[voter * weighings + way] = table.weight(shelf, voter, way);
        total += weights[voter * weighings + way];
      }
      for (int voter = 0; total > 0 && voter < voters.length; voter++) {
        weights[voter * weighings + way] /= total;
        sways[voter] += weights[voter * weighings + way];
      }
    }
  }

  private void nominate(int wanted, IntPredicate mayOffer) {
    for (int voter = 0; voter < voters.length; voter++) {
      for (int signal = 0; signal < signals; signal++) {
        totals.add(lists.get(voters[voter], signal, list), sways[voter]);
      }
    }
    for (long standing : totals.best(Math.max(VOTED, wanted), mayOffer)) {
      add(table.byId()[Top.idPlace(standing)]);
    }
    int enough = Math.max(wanted, candidates.size() + POPULAR);
    for (int i = 0; i < table.popular().length && candidates.size() < enough; i++) {
      if (placeOf[table.popular()[i]] == 0 && mayOffer.test(table.popular()[i])) {
        add(table.popular()[i]);
      }
    }
  }

  private void add(int book) {
    candidates.add(book);
    placeOf[book] = candidates.size();
  }

  /**
   * Notes where the list's links to candidates are, with no branch to mispredict, and returns how
   * many.
   */
  private int findHits(int voter, int signal) {
    lists.get(voters[voter], signal, list);
    hits = IntArrays.grow(hits, list.length() / SignalLists.LINK_BYTES + 1);
    byte[] links = list.array();
    int[] hits = this.hits;
    int count = 0;
    for (int at = list.from(), to = at + list.length(); at < to; at += SignalLists.LINK_BYTES) {
      hits[count] = at;
      count += -placeOf[SignalLists.neighbour(links, at)] >>> 31;
    }
    return count;
  }

  private void count(int voter, int signal) {
    int count = findHits(voter, signal);
    int size = candidates.size();
    for (int hit = 0; hit < count; hit++) {
      float share = SignalLists.share(list.array(), hits[hit]);
      int first =
          signal * weighings * size + placeOf[SignalLists.neighbour(list.array(), hits[hit])] - 1;
      for (int way = 0; way < weighings; way++) {
        votes[first + way * size] += share * weights[voter * weighings + way];
      }
    }
  }

  private byte[] levels() {
    int traits = table.design().traits();
    byte[] levels = new byte[votes.length + candidates.size() * traits];
    for (int at = 0; at < votes.length; at++) {
      levels[at] = Levels.ofVote(votes[at]);
    }
    for (int trait = 0, at = votes.length; trait < traits; trait++) {
      for (int place = 0; place < candidates.size(); place++) {
        levels[at++] = table.traits()[candidates.getInt(place) * traits + trait];
      }
    }
    return levels;
  }

  public int cohort() {
    return cohort;
  }

  public IntList candidates() {
    return candidates;
  }

  /**
   * The signal that gives a candidate most when the shelf is weighed evenly, or -1 if none gives it
   * anything.
   */
  int strongestSignal(int place) {
    int strongest = -1;
    float most = 0;
    for (int signal = 0; signal < signals; signal++) {
      float vote = votes[signal * weighings * candidates.size() + place];
      strongest = vote > most ? signal : strongest;
      most = Math.max(most, vote);
    }
    return strongest;
  }

  /**
   * Offers each voter to the {@code givers} of each candidate that has any, with all that it gave.
   */
  void findGivers(@Nullable Top[] givers) {
    float[] given = new float[candidates.size()];
    int[] explained =
        IntStream.range(0, given.length).filter(place -> givers[place] != null).toArray();
    for (int voter = 0; voter < voters.length; voter++) {
      for (int signal = 0; signal < signals; signal++) {
        for (int hit = 0, count = findHits(voter, signal); hit < count; hit++) {
          given[placeOf[SignalLists.neighbour(list.array(), hits[hit])] - 1] +=
              SignalLists.share(list.array(), hits[hit]);
        }
      }
      for (int place : explained) {
        if (given[place] > 0) {
          requireNonNull(givers[place])
              .offer(
                  Top.standingOfFloat(
                      given[place] * sways[voter], table.idPlaces()[voters[voter]]));
          given[place] = 0;
        }
      }
    }
  }
}
