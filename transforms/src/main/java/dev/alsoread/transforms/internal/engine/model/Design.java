package dev.alsoread.transforms.internal.engine.model;

import dev.alsoread.transforms.internal.engine.shelves.Histories;
import dev.alsoread.transforms.internal.engine.shelves.KindRoles;
import dev.alsoread.transforms.internal.engine.shelves.ShelfBatch;
import dev.alsoread.transforms.views.ListKind;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a model is made of.
 *
 * @param kinds the log's kinds of event, or none if it has only one
 * @param namesTies whether reasons name only books that are tied to an entry directly. A model of
 *     format 1 names any that gave it a vote
 * @param hasRepeatRates whether a book's last trait says how often its buyers buy it again
 */
public record Design(
    List<String> signals,
    List<String> kinds,
    KindRoles roles,
    boolean hasTimes,
    boolean namesTies,
    boolean hasRepeatRates)
    implements Serializable {
  /** How the names of the signals start that come from the catalogue. A field's name follows. */
  public static final String ABOUT = "about";

  /**
   * The name of the signal of a book's neighbours' neighbours, and how the names of those that go
   * further start.
   */
  public static final String FAR = "far";

  /**
   * The list, besides the signals, of how many readers each book shares with its nearest. If it
   * leaves some out, it has the book itself, with their number.
   */
  public static final String SHARED = "shared readers";

  /**
   * The list of each book's best neighbours by the sum of users' signals, from which candidates are
   * found. A model of format 1 has none.
   */
  public static final String MERGED = "merged";

  /** How the names of the signals start that come from orders. Only carts use them. */
  public static final String TOGETHER = "together";

  /** As {@link #SHARED}, of the orders that books share. */
  public static final String SHARED_ORDERS = "shared orders";

  /** How a signal ties a book to its neighbours. */
  public enum Tie {
    READERS,
    ORDERS,
    CATALOGUE,
    /** By way of other books. */
    INDIRECT;

    public static Tie of(String signal) {
      if (signal.startsWith(TOGETHER)) {
        return ORDERS;
      }
      return signal.startsWith(ABOUT) ? CATALOGUE : signal.startsWith(FAR) ? INDIRECT : READERS;
    }
  }

  /**
   * Only so many of a shelf's last books vote. More say no more, and would cost time and memory.
   */
  public static final int MOST_VOTERS = 1_000;

  private static final float[][] FADES = {fading(0.7f), fading(0.95f)};

  public static final int HALF_LIVES = 3;

  /** How many figures say how a user has bought one of their own books. */
  public static final int HABITS = 12;

  /**
   * Users whose shelves are within a factor of about 1.4 in size are a cohort, and share their
   * points.
   */
  public static final int COHORTS = 20;

  /**
   * What a book weighs by its place from the shelf's end, as it fades quickly (0) or slowly (1).
   */
  public static float faded(int way, int fromEnd) {
    return FADES[way][fromEnd];
  }

  private static float[] fading(float step) {
    float[] weights = new float[MOST_VOTERS];
    weights[0] = 1;
    // Floats near 0 are very slow to compute with, so the rest stay 0.
    for (int place = 1; place < weights.length && weights[place - 1] > 1e-9f; place++) {
      weights[place] = weights[place - 1] * step;
    }
    return weights;
  }

  /** Evenly; by rarity; by each fade; for each kind. */
  public int weighings() {
    return 2 + (hasTimes() ? FADES.length : 0) + kinds.size();
  }

  /** Readers; the same with each half-life; of each kind. */
  public int popularityTraits() {
    return 1 + (hasTimes() ? HALF_LIVES : 0) + kinds.size();
  }

  /** How many traits a book has. */
  public int traits() {
    return popularityTraits() + (hasRepeatRates ? 1 : 0);
  }

  /** Otherwise a whole shelf is one order. */
  public boolean hasOrders() {
    return signals.contains(TOGETHER);
  }

  public Features features(ListKind kind) {
    List<String> ofUsers = signals.stream().filter(name -> Tie.of(name) != Tie.ORDERS).toList();
    int popularity = popularityTraits();
    int lately = hasTimes ? 2 : 0;
    return switch (kind) {
      case USERS -> new Features(kind, ofUsers, weighings(), popularity, lately, false);
      // The candidate's readers, and those that it shares with the page. What is popular lately
      // would put one book on most pages.
      case PAGES -> new Features(kind, ofUsers, 1, 3, 1, true);
      // A cart's books have no order, and no kinds.
      case CARTS -> new Features(kind, signals, 2, popularity, lately, false);
      case REPEATS ->
          new Features(kind, ofUsers, weighings(), popularity + HABITS, popularity, false);
    };
  }

  /** The names of all lists. */
  public List<String> lists() {
    return Stream.concat(signals.stream(), Stream.of(SHARED, SHARED_ORDERS)).toList();
  }

  public static int cohort(int shelfSize) {
    return Math.min(
        COHORTS - 1, Long.SIZE - Long.numberOfLeadingZeros((long) shelfSize * shelfSize));
  }

  public Histories histories(ShelfBatch batch) {
    return Histories.of(batch, kinds, roles, hasTimes());
  }

  /** The same, but in any order where only the books matter. That saves a sort. */
  public Histories anyHistories(ShelfBatch batch) {
    return hasTimes || hasOrders() || !kinds.isEmpty() || !roles.equals(KindRoles.NONE)
        ? histories(batch)
        : Histories.unordered(batch);
  }
}
