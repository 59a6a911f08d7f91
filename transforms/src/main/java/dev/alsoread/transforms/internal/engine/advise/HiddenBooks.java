package dev.alsoread.transforms.internal.engine.advise;

import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.shelves.Basket;
import dev.alsoread.transforms.internal.engine.shelves.ShelfBatch;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Makes a test of an order: a hash picks one of its books to hide, and the others are the cart. */
public final class HiddenBooks {
  /** Takes a cart and the book that it lacks. Any book may be unknown, as -1. */
  interface Test {
    void add(int[] cart, int hidden);
  }

  private HiddenBooks() {}

  /** Each of a user's orders with two books or more. A cart has at most {@code size}. */
  static void of(UserGroup.Shelf test, Dictionary known, int size, Test out) {
    ShelfBatch batch = test.batch();
    for (Basket order : Basket.of(batch.events(), test.user(), (user, event) -> true)) {
      int[] books =
          Arrays.stream(shuffled(batch, test.user(), order))
              .map(book -> known.find(batch.books().get(book, new Slice())))
              .toArray();
      if (books.length > 1) {
        out.add(Arrays.copyOfRange(books, 1, 1 + Math.min(size, books.length - 1)), books[0]);
      }
    }
  }

  /** An order's books by their hash, which is the same on every machine. */
  public static int[] shuffled(ShelfBatch batch, int user, Basket order) {
    Slice id = new Slice();
    long salt = order.hash(0, batch.users().get(user, id));
    int[] books = order.books();
    long[] hashes =
        Arrays.stream(books).mapToLong(book -> batch.hash(salt, user, book, id)).toArray();
    int[] places = IntStream.range(0, books.length).toArray();
    LongArrays.quickSortIndirect(places, hashes);
    return Arrays.stream(places).map(place -> books[place]).toArray();
  }
}
