package dev.alsoread.transforms.internal.model;

import static java.util.Objects.requireNonNull;

import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.internal.packed.Top;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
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

  /**
   * What each voter gave each candidate is kept for the reasons, unless it is more figures than
   * this.
   */
  private static final int MOST_KEPT = 1 << 20;

  private final BookTable table;
  private final SignalLists lists;
  private final int signals;
  private final int weighings;
  private final Totals totals;
  private final Slice list = new Slice();
  private final IntArrayList candidates = new IntArrayList();

  /** Each candidate's place among them, from 1. Zero between shelves. */
  private final int[] placeOf;

  private int[] voters = {};
  private float[] weights = {};
  private float[] sways = {};
  // These rows have a figure for each candidate, from 1.
  private float[][] votes = {};
  private float[] shares = {};
  private float[][] given = {};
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
    int width = candidates.size() + 1;
    votes = new float[signals * weighings][width];
    shares = new float[width];
    given = new float[(long) voters.length * width <= MOST_KEPT ? voters.length : 0][];
    for (int voter = 0; voter < voters.length; voter++) {
      float[] all = count(voter, weighings);
      if (voter < given.length) {
        given[voter] = all;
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
   * Adds a voter's votes in the first {@code ways} weighings, and returns what all its lists give
   * each candidate.
   */
  private float[] count(int voter, int ways) {
    float[] all = new float[shares.length];
    for (int signal = 0; signal < signals; signal++) {
      if (!lists.get(voters[voter], signal, list).isEmpty()) {
        spread(list, placeOf, shares);
        addTimes(shares, 1, all);
        for (int way = 0; way < ways; way++) {
          addTimes(shares, weights[voter * weighings + way], votes[signal * weighings + way]);
        }
      }
    }
    return all;
  }

  /** Books that are no candidates all land in place 0, so there is no branch to mispredict. */
  private static void spread(Slice list, int[] placeOf, float[] shares) {
    Arrays.fill(shares, 0);
    byte[] links = list.array();
    for (int at = list.from(), to = at + list.length(); at < to; at += SignalLists.LINK_BYTES) {
      shares[placeOf[SignalLists.neighbour(links, at)]] = SignalLists.share(links, at);
    }
  }

  /** Plain enough for the JVM to make it vector instructions. */
  private static void addTimes(float[] row, float weight, float[] sums) {
    for (int place = 0; place < row.length; place++) {
      sums[place] += row[place] * weight;
    }
  }

  private byte[] levels() {
    int traits = table.design().traits();
    byte[] levels = new byte[candidates.size() * (votes.length + traits)];
    int at = 0;
    for (float[] channel : votes) {
      for (int place = 1; place < channel.length; place++) {
        levels[at++] = Levels.ofVote(channel[place]);
      }
    }
    for (int trait = 0; trait < traits; trait++) {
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
      float vote = votes[signal * weighings][place + 1];
      strongest = vote > most ? signal : strongest;
      most = Math.max(most, vote);
    }
    return strongest;
  }

  /**
   * Offers each voter to the {@code givers} of each candidate that has any, with all that it gave.
   */
  void findGivers(@Nullable Top[] givers) {
    int[] explained =
        IntStream.range(0, candidates.size()).filter(place -> givers[place] != null).toArray();
    for (int voter = 0; voter < voters.length; voter++) {
      float[] all = voter < given.length ? given[voter] : count(voter, 0);
      for (int place : explained) {
        if (all[place + 1] > 0) {
          requireNonNull(givers[place])
              .offer(
                  Top.standingOfFloat(
                      all[place + 1] * sways[voter], table.idPlaces()[voters[voter]]));
        }
      }
    }
  }
}
