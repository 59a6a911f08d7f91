package dev.alsoread.transforms.internal.engine.advise;

import dev.alsoread.transforms.internal.engine.model.BookTable;
import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.IntLists;
import dev.alsoread.transforms.internal.engine.rules.RuleIndex;
import dev.alsoread.transforms.internal.engine.shelves.Basket;
import dev.alsoread.transforms.internal.engine.shelves.Events;
import dev.alsoread.transforms.internal.engine.shelves.Histories;
import dev.alsoread.transforms.internal.engine.shelves.ShelfBatch;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a list is made for: one user's books, in the model's codes.
 *
 * @param books the counted ones, oldest first
 * @param marks for each of those, as {@link Histories} has them
 * @param own the counted ones that are the user's own, ascending
 * @param barred those that are their own by a reading that is not counted
 * @param editions under rules, the counted ones as they were read, in the codes of the {@link
 *     RuleIndex}, ascending
 * @param had under rules, all that are their own, in those codes
 * @param orders the orders of their targets, oldest first. Only repeats ask for them
 */
public record Query(
    int[] books,
    int[] marks,
    int[] own,
    int[] barred,
    int[] editions,
    int[] had,
    Supplier<List<Basket>> orders) {
  private static final int[] NO_BOOKS = {};

  public static final Query EMPTY =
      new Query(NO_BOOKS, NO_BOOKS, NO_BOOKS, NO_BOOKS, NO_BOOKS, NO_BOOKS, List::of);

  /** That of a page or a cart. The model may lack any of the books, and an unknown one is -1. */
  public static Query ofBooks(int[] books, BookTable table, @Nullable RuleIndex rules) {
    int[] had = Arrays.stream(books).filter(book -> book >= 0).sorted().distinct().toArray();
    int[] scored =
        Arrays.stream(had)
            .map(book -> rules == null ? book : rules.scoredAs(book))
            .filter(book -> book < table.size())
            .sorted()
            .distinct()
            .toArray();
    return new Query(scored, new int[scored.length], scored, NO_BOOKS, had, had, List::of);
  }

  boolean owns(int book) {
    return Arrays.binarySearch(own, book) >= 0;
  }

  /**
   * Gives the query of each user of a batch. Books that the model lacks are left out.
   *
   * @param isOrdered whether the books' order matters, which takes a sort
   */
  public static IntFunction<Query> of(
      ShelfBatch read, BookTable table, @Nullable RuleIndex rules, boolean isOrdered) {
    ShelfBatch scored = rules == null ? read : rules.asScored(read);
    int[] codes = table.codes().findAll(scored.books());
    Histories histories =
        isOrdered ? table.design().histories(scored) : Histories.unordered(scored);
    IntLists uncounted = scored.uncounted();
    int[] editions = rules == null ? NO_BOOKS : rules.codes().findAll(read.books());
    IntLists had = rules == null ? null : table.design().roles().own(read);
    Events.Test isTarget = table.design().roles().targetsOf(scored.events());
    return user -> {
      IntLists shelves = histories.shelves();
      IntArrayList books = new IntArrayList(shelves.size(user));
      IntArrayList marks = new IntArrayList(shelves.size(user));
      IntArrayList own = new IntArrayList(shelves.size(user));
      for (int at = shelves.from(user); at < shelves.to(user); at++) {
        int book = codes[shelves.values()[at]];
        if (book != Dictionary.ABSENT) {
          books.add(book);
          marks.add(histories.marks()[at]);
          if ((histories.marks()[at] & Histories.OWN) != 0) {
            own.add(book);
          }
        }
      }
      own.sort(null);
      return new Query(
          books.toIntArray(),
          marks.toIntArray(),
          own.toIntArray(),
          known(uncounted, user, codes),
          had == null ? NO_BOOKS : known(read.shelves(), user, editions),
          had == null ? NO_BOOKS : known(had, user, editions),
          () ->
              Basket.of(scored.events(), user, isTarget).stream()
                  .map(
                      order -> new Basket(order.time(), order.order(), known(order.books(), codes)))
                  .toList());
    };
  }

  private static int[] known(IntLists lists, int user, int[] codes) {
    return lists.size(user) == 0 ? NO_BOOKS : known(lists.copy(user), codes);
  }

  private static int[] known(int[] books, int[] codes) {
    return Arrays.stream(books)
        .map(book -> codes[book])
        .filter(code -> code != Dictionary.ABSENT)
        .sorted()
        .toArray();
  }
}
