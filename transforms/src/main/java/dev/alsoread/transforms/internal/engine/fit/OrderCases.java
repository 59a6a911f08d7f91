package dev.alsoread.transforms.internal.engine.fit;

import dev.alsoread.transforms.internal.engine.advise.HiddenBooks;
import dev.alsoread.transforms.internal.engine.advise.Query;
import dev.alsoread.transforms.internal.engine.model.BookTable;
import dev.alsoread.transforms.internal.engine.model.WholeModel;
import dev.alsoread.transforms.internal.engine.packed.IntLists;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.shelves.Basket;
import dev.alsoread.transforms.internal.engine.shelves.Events;
import dev.alsoread.transforms.internal.engine.shelves.Guests;
import dev.alsoread.transforms.internal.engine.shelves.ShelfBatch;
import dev.alsoread.transforms.internal.engine.shelves.SplitRule;
import dev.alsoread.transforms.views.ListKind;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Makes the cases of carts and of repeats, from some users' latest held-out orders. Every order
 * weighs the same, whatever its size.
 */
public final class OrderCases {
  private static final int ORDERS_PER_USER = 4;

  private final BookTable books;
  private final ListKind kind;
  private final Cases cases;
  private final SplitRule rule;
  private final Predicate<Slice> isSampled;

  /** An order, and those of its books that the model has not seen in it. */
  private record HeldOut(Basket order, IntSet books) {}

  /** {@code users} is how many have a held-out reading. */
  public OrderCases(WholeModel model, ListKind kind, SplitRule rule, long users) {
    books = model.books();
    this.kind = kind;
    this.rule = rule;
    cases = new Cases(model, kind);
    // A log with no repeats only has to show that it has none.
    int casesPerUser = kind == ListKind.CARTS ? 8 : books.design().hasRepeatRates() ? 3 : 12;
    isSampled =
        Cases.sample(Cases.thatFit(books.design().features(kind)) / casesPerUser, users)
            .and(id -> kind == ListKind.CARTS || !Guests.isGuest(id));
  }

  /** How many users and guests have a held-out reading, or repeat. */
  public static long countUsers(ShelfBatch batch, SplitRule rule) {
    IntLists heldOut = batch.selectTimes(rule.heldOutOf(batch)).shelves();
    return IntStream.range(0, heldOut.count()).filter(user -> heldOut.size(user) > 0).count();
  }

  /** The batch has its users' whole shelves. */
  public void emit(ShelfBatch whole, Consumer<Case> out) {
    ShelfBatch batch = whole.ofUsers(isSampled);
    Events.When isHeldOut = rule.heldOutOf(batch);
    Events.Test isTarget = books.design().roles().targetsOf(batch.events());
    List<List<HeldOut>> byUser =
        IntStream.range(0, batch.users().size())
            .mapToObj(user -> latest(batch.events(), user, isTarget, isHeldOut))
            .toList();
    int[] codes = books.codes().findAll(batch.books());
    for (int round = 0; round < ORDERS_PER_USER; round++) {
      int age = round;
      IntFunction<Query> queries =
          kind == ListKind.CARTS
              ? user -> Query.EMPTY
              : Query.of(
                  batch.selectTimes(
                      (user, event, time, order) ->
                          age < byUser.get(user).size()
                              && (byUser.get(user).get(age).order.has(time, order)
                                  ? !isHeldOut.passes(user, event, time, order)
                                  : byUser.get(user).get(age).order.follows(time, order))),
                  books,
                  null,
                  true);
      for (int user = 0; user < byUser.size(); user++) {
        if (age < byUser.get(user).size()) {
          HeldOut next = byUser.get(user).get(age);
          Slice id = batch.users().get(user, new Slice());
          if (kind == ListKind.CARTS) {
            emitCarts(
                id, age, HiddenBooks.shuffled(batch, user, next.order), next.books, codes, out);
          } else {
            out.accept(
                cases.of(
                    id,
                    " " + age,
                    queries.apply(user),
                    coded(next.books.intStream(), codes),
                    true));
          }
        }
      }
    }
  }

  /** The latest first. A cart needs two books. */
  private List<HeldOut> latest(
      Events events, int user, Events.Test isTarget, Events.When isHeldOut) {
    List<Basket> orders = Basket.of(events, user, isTarget);
    List<HeldOut> latest = new ArrayList<>();
    for (int at = orders.size() - 1; at >= 0 && latest.size() < ORDERS_PER_USER; at--) {
      Basket order = orders.get(at);
      IntSet all = new IntOpenHashSet(order.books());
      IntSet heldOut = new IntOpenHashSet();
      for (int event = events.books().from(user); event < events.books().to(user); event++) {
        int book = events.books().values()[event];
        if (all.contains(book)
            && isTarget.passes(user, event)
            && isHeldOut.passes(user, event, order.time(), order.order())) {
          heldOut.add(book);
        }
      }
      if (!heldOut.isEmpty() && (kind != ListKind.CARTS || all.size() > 1)) {
        latest.add(new HeldOut(order, heldOut));
      }
    }
    return latest;
  }

  /** A cart of one, one that is nearly full, and one in between. */
  private void emitCarts(
      Slice user, int age, int[] shuffled, IntSet heldOut, int[] codes, Consumer<Case> out) {
    int[] order =
        IntStream.concat(
                Arrays.stream(shuffled).filter(book -> !heldOut.contains(book)),
                Arrays.stream(shuffled).filter(heldOut::contains))
            .toArray();
    int full = order.length - Math.min(heldOut.size(), Math.max(1, order.length / 4));
    IntStream.of(1, (int) Math.sqrt(full), full)
        .distinct()
        .forEach(
            size ->
                out.accept(
                    cases.of(
                        user,
                        " " + age + " " + size,
                        Query.ofBooks(coded(Arrays.stream(order, 0, size), codes), books, null),
                        coded(
                            Arrays.stream(order, size, order.length).filter(heldOut::contains),
                            codes),
                        false)));
  }

  private static int[] coded(IntStream books, int[] codes) {
    return books.map(book -> codes[book]).sorted().toArray();
  }
}
