package dev.alsoread.transforms.internal.engine.advise;

import static java.util.Objects.requireNonNull;

import dev.alsoread.transforms.internal.engine.shelves.Guests;
import dev.alsoread.transforms.views.ListKind;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Adds up how well suggestions hit the held-out readings. */
public final class Hits implements Serializable {
  /** Fractions are summed in this fixed point, so that the order of the users does not matter. */
  private static final double ONE = 1L << 30;

  private final BitSet suggested = new BitSet();
  private final DoubleArrayList gains = new DoubleArrayList();
  public long users;
  public long newUsers;
  public long readings;
  public long knownReadings;
  private int readBooks;
  private long hits;
  private long usersHit;
  private long recall;
  private long ndcg;
  private long ndcgSquared;

  /**
   * Seeks a user's held-out readings in lists of one kind. On pages each reading counts as a user,
   * and for carts each order, which shows up to {@code cartSize} of its books.
   */
  public void judge(
      ListKind kind, int cartSize, UserGroup.Member user, Adviser adviser, Request request) {
    int top = request.top();
    if (kind == ListKind.CARTS) {
      HiddenBooks.of(
          requireNonNull(user.test()),
          adviser.books(),
          cartSize,
          (cart, hidden) -> add(adviser.forCart(cart, request), new int[] {hidden}, top));
    } else if (kind == ListKind.PAGES && !Guests.isGuest(user.id())) {
      Successions.of(
          user,
          adviser.books(),
          (page, next) -> add(adviser.forBook(page, request), new int[] {next}, top));
    } else if (!Guests.isGuest(user.id())) {
      add(
          adviser.forUser(user.id(), user.query(), request.excluding(user.excluded())),
          user.heldOut(),
          top);
    }
  }

  /** Judges a list by the user's held-out books, of which an unknown one is -1. */
  private void add(Advice list, int[] heldOutBooks, int top) {
    int[] heldOut = list.works(heldOutBooks);
    int[] own = list.works(list.query().own());
    readBooks = list.readBooks();
    int found = 0;
    double gain = 0;
    for (int i = 0; i < list.size(); i++) {
      suggested.set(list.work(i));
      if (Arrays.binarySearch(heldOut, list.work(i)) >= 0) {
        found++;
        gain += gainAt(i);
      }
    }
    double share =
        gain / IntStream.range(0, Math.min(top, heldOut.length)).mapToDouble(this::gainAt).sum();
    users++;
    newUsers += list.query().books().length == 0 ? 1 : 0;
    readings += heldOut.length;
    knownReadings +=
        Arrays.stream(heldOut).filter(work -> Arrays.binarySearch(own, work) >= 0).count();
    hits += found;
    usersHit += found > 0 ? 1 : 0;
    recall += Math.round(ONE * found / heldOut.length);
    ndcg += Math.round(ONE * share);
    ndcgSquared += Math.round(ONE * share * share);
  }

  private double gainAt(int index) {
    while (gains.size() <= index) {
      gains.add(StrictMath.log(2) / StrictMath.log(gains.size() + 2.0));
    }
    return gains.getDouble(index);
  }

  public void add(Hits other) {
    suggested.or(other.suggested);
    readBooks = Math.max(readBooks, other.readBooks);
    users += other.users;
    newUsers += other.newUsers;
    readings += other.readings;
    knownReadings += other.knownReadings;
    hits += other.hits;
    usersHit += other.usersHit;
    recall += other.recall;
    ndcg += other.ndcg;
    ndcgSquared += other.ndcgSquared;
  }

  private double mean(long sum) {
    return (double) sum / Math.max(1, users);
  }

  public double recall() {
    return mean(recall) / ONE;
  }

  public double hitsPerUser() {
    return mean(hits);
  }

  public double ndcg() {
    return mean(ndcg) / ONE;
  }

  public double ndcgError() {
    double variance = Math.max(0, mean(ndcgSquared) / ONE - ndcg() * ndcg());
    return users > 1 ? Math.sqrt(variance / (users - 1)) : 0;
  }

  public double hitRate() {
    return mean(usersHit);
  }

  /** The share of the books with a reader that were suggested to anyone. */
  public double coverage() {
    return (double) suggested.get(0, readBooks).cardinality() / Math.max(1, readBooks);
  }
}
