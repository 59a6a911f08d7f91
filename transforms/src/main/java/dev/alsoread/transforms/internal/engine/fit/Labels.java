package dev.alsoread.transforms.internal.engine.fit;

import dev.alsoread.transforms.internal.engine.count.Block;
import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.packed.Bytes;
import dev.alsoread.transforms.internal.engine.packed.IntLists;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.packed.Texts;
import dev.alsoread.transforms.internal.engine.shelves.Basket;
import dev.alsoread.transforms.internal.engine.shelves.Events;
import dev.alsoread.transforms.internal.engine.shelves.Histories;
import dev.alsoread.transforms.internal.engine.shelves.ShelfBatch;
import java.util.Arrays;
import java.util.List;

/**
 * What travels with a shelf to its blocks, in the place of the user's id: whether it is in order of
 * time, which of its books are targets, which were in one order, and then the id, which chooses its
 * slice.
 */
public final class Labels {
  private static final int IN_ORDER = 1;
  private static final int HAS_TARGETS = 2;
  private static final int HAS_ORDERS = 4;

  private Labels() {}

  public static ShelfBatch attach(ShelfBatch batch, Design design, boolean hasTargets) {
    Histories histories = design.anyHistories(batch);
    IntLists shelves = histories.shelves();

    Texts labels = new Texts();
    Slice id = new Slice();
    Events.Test isTarget = design.roles().targetsOf(batch.events());
    int[] placeOf = new int[batch.books().size()];
    int flags =
        (design.hasTimes() ? IN_ORDER : 0)
            | (hasTargets ? HAS_TARGETS : 0)
            | (design.hasOrders() ? HAS_ORDERS : 0);
    for (int user = 0; user < shelves.count(); user++) {
      labels.tail().write(flags);
      for (int at = shelves.from(user); hasTargets && at < shelves.to(user); at++) {
        labels.tail().write((histories.marks()[at] & Histories.TARGET) == 0 ? 0 : 1);
      }
      if (design.hasOrders()) {
        for (int at = shelves.from(user); at < shelves.to(user); at++) {
          placeOf[shelves.values()[at]] = at - shelves.from(user);
        }
        write(Basket.of(batch.events(), user, isTarget), placeOf, labels.tail());
      }
      labels.add(batch.users().get(user, id));
    }
    return new ShelfBatch(labels, batch.books(), batch.events(), shelves);
  }

  /**
   * Each order of several books is its size and their places on the shelf. A size of 0 ends them.
   */
  private static void write(List<Basket> orders, int[] placeOf, Bytes out) {
    for (Basket order : orders) {
      if (order.books().length > 1) {
        out.writeNumber(order.books().length);
        Arrays.stream(order.books()).map(book -> placeOf[book]).sorted().forEach(out::writeNumber);
      }
    }
    out.writeNumber(0);
  }

  /** The books of each order of the block's users that has several. */
  static IntLists orders(Block block) {
    IntLists.Builder orders = new IntLists.Builder();
    Slice label = new Slice();
    for (int user = 0; user < block.users().size(); user++) {
      int flags = block.users().get(user, label).at(0);
      if ((flags & HAS_ORDERS) == 0) {
        break;
      }
      label.skip(1 + ((flags & HAS_TARGETS) == 0 ? 0 : block.shelfSize(user)));
      for (long size = label.takeNumber(); size > 0; size = label.takeNumber()) {
        for (int i = 0; i < size; i++) {
          orders.add(block.shelves().get(block.shelfFrom(user) + (int) label.takeNumber()));
        }
        orders.endList();
      }
    }
    return orders.build();
  }

  static boolean isInOrder(Block block) {
    return (block.users().get(0, new Slice()).at(0) & IN_ORDER) != 0;
  }

  static boolean hasTargets(Block block) {
    return (block.users().get(0, new Slice()).at(0) & HAS_TARGETS) != 0;
  }

  /** A byte for each of the user's books, which is 1 for a target. */
  static Slice targets(Block block, int user, Slice into) {
    return block.users().get(user, into).skip(1);
  }
}
