package dev.alsoread.transforms.internal.model;

import dev.alsoread.transforms.internal.packed.Dictionary;
import dev.alsoread.transforms.internal.packed.IntLists;
import dev.alsoread.transforms.internal.shelves.Histories;
import dev.alsoread.transforms.internal.shelves.ShelfBatch;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One user's books that a model knows, oldest first.
 *
 * @param marks as {@link Histories} has them
 */
public record Voters(int[] books, int[] marks) {
  /** A longer shelf says no more, and would cost time and memory. */
  static final int MOST = 1_000;

  /**
   * Each user's history as one list: their number of books, and then each known one's code and
   * marks. Empty if they have none.
   */
  public static IntLists pack(ShelfBatch batch, BookTable table) {
    Histories all = table.design().histories(batch);
    int[] codes = table.codes().findAll(batch.books());
    IntLists shelves = all.shelves();
    IntLists.Builder packed = new IntLists.Builder();
    for (int user = 0; user < shelves.count(); user++) {
      if (shelves.size(user) > 0) {
        packed.add(shelves.size(user));
      }
      for (int at = shelves.from(user); at < shelves.to(user); at++) {
        if (codes[shelves.values()[at]] != Dictionary.ABSENT) {
          packed.add(codes[shelves.values()[at]]);
          packed.add(all.marks()[at]);
        }
      }
      packed.endList();
    }
    return packed.build();
  }

  public static Voters unpack(int[] packed) {
    int[] books = new int[packed.length / 2];
    int[] marks = new int[books.length];
    Arrays.setAll(books, i -> packed[1 + 2 * i]);
    Arrays.setAll(marks, i -> packed[2 + 2 * i]);
    return new Voters(books, marks);
  }

  /** The books that are the user's own, ascending. */
  public int[] own() {
    return IntStream.range(0, books.length)
        .filter(i -> (marks[i] & Histories.OWN) != 0)
        .map(i -> books[i])
        .sorted()
        .toArray();
  }

  /** The last ones, if there are too many. */
  Voters cut() {
    int from = books.length - MOST;
    return from <= 0
        ? this
        : new Voters(
            Arrays.copyOfRange(books, from, books.length),
            Arrays.copyOfRange(marks, from, marks.length));
  }
}
