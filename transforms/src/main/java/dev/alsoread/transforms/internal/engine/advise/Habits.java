package dev.alsoread.transforms.internal.engine.advise;

import dev.alsoread.transforms.internal.engine.model.BookTable;
import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.shelves.Basket;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** How one user has bought each of their own books. Ages count orders, back from the last. */
final class Habits {
  private static final float[] FADES = {0.8f, 0.5f, 0.95f};

  /** Levels are fine only well above 1. */
  private static final float SCALE = 100;

  private final int[] own;
  private final int orders;
  private final int[] counts;
  private final int[] firstAges;
  private final int[] lastAges;
  private final float[][] faded;
  private final float[] inSmallOrders;
  private final double[] times;

  Habits(Query query) {
    own = query.own();
    List<Basket> all = query.orders().get();
    orders = all.size();
    counts = new int[own.length];
    firstAges = new int[own.length];
    lastAges = new int[own.length];
    faded = new float[FADES.length][own.length];
    inSmallOrders = new float[own.length];
    times = all.stream().mapToDouble(Basket::time).toArray();
    Arrays.fill(lastAges, orders);
    float[] weights = {1, 1, 1};
    for (int age = 0; age < orders; age++) {
      int[] books = all.get(orders - 1 - age).books();
      for (int book : books) {
        int at = Arrays.binarySearch(own, book);
        if (at >= 0) {
          counts[at]++;
          firstAges[at] = age;
          lastAges[at] = Math.min(lastAges[at], age);
          inSmallOrders[at] += weights[0] / books.length;
          for (int fade = 0; fade < FADES.length; fade++) {
            faded[fade][at] += weights[fade];
          }
        }
      }
      for (int fade = 0; fade < FADES.length; fade++) {
        weights[fade] = Math.max(1e-9f, weights[fade] * FADES[fade]);
      }
    }
  }

  /** The user's books, from the one that they have bought most of late. */
  IntStream byRecentUse() {
    int[] places = IntStream.range(0, own.length).toArray();
    IntArrays.mergeSort(places, (a, b) -> Float.compare(faded[0][b], faded[0][a]));
    return Arrays.stream(places).map(at -> own[at]);
  }

  /** The share of their chances to buy a book again that the user took. */
  double rate() {
    return BookTable.repeatRate(
        Arrays.stream(counts).mapToLong(count -> Math.max(0, count - 1)).sum(),
        Arrays.stream(firstAges).asLongStream().sum());
  }

  /** The {@link Design#HABITS} figures of one of their books. */
  float[] of(int book, BookTable table) {
    int at = Arrays.binarySearch(own, book);
    float count = counts[at];
    float since = lastAges[at] + 1f;
    float usualGap = (firstAges[at] - lastAges[at] + 1f) / Math.max(1, count);
    return new float[] {
      SCALE * faded[0][at],
      SCALE * faded[1][at],
      SCALE * faded[2][at],
      count,
      SCALE * count / Math.max(1, orders),
      since,
      since / Math.max(0.01f, usualGap),
      table.repeatRate(book),
      SCALE * inSmallOrders[at],
      orders,
      timeSince(lastAges[at]),
      firstAges[at]
    };
  }

  /** The time from an order to the last, in the user's mean gaps. */
  private float timeSince(int age) {
    double gaps =
        age >= orders
            ? 0
            : (times[orders - 1] - times[orders - 1 - age])
                * (orders - 1)
                / (times[orders - 1] - times[0]);
    return Double.isFinite(gaps) ? (float) (10 * gaps) : 0;
  }
}
