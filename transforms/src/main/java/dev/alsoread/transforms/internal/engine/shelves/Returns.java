package dev.alsoread.transforms.internal.engine.shelves;

import dev.alsoread.transforms.internal.engine.packed.IntLists;
import it.unimi.dsi.fastutil.Hash;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.function.IntPredicate;

/**
 * The quantities of a bucket's rows. A row with 0 or less is no reading. A book was returned if its
 * quantities for a user add up to 0 or less.
 */
final class Returns {
  /** Ends with the last row that has a quantity. */
  private final LongArrayList quantityOf = new LongArrayList();

  private final Int2LongOpenHashMap sums = new Int2LongOpenHashMap();
  private boolean hasAny;

  void add(int row, long quantity) {
    while (quantityOf.size() < row) {
      quantityOf.add(ReadingColumns.NO_QUANTITY);
    }
    quantityOf.add(quantity);
    hasAny |= quantity <= 0;
  }

  private long quantity(int row) {
    return row < quantityOf.size() ? quantityOf.getLong(row) : ReadingColumns.NO_QUANTITY;
  }

  boolean isReading(int row) {
    return quantity(row) > 0 || quantity(row) == ReadingColumns.NO_QUANTITY;
  }

  /** The test that the books pass which a user has returned, until the next call. */
  IntPredicate of(IntLists rows, int user, IntArrayList bookOf) {
    if (!hasAny) {
      return book -> false;
    }
    sums.clear();
    sums.trim(Hash.DEFAULT_INITIAL_SIZE);
    for (int at = rows.from(user); at < rows.to(user); at++) {
      int row = rows.values()[at];
      if (quantity(row) != ReadingColumns.NO_QUANTITY) {
        sums.addTo(bookOf.getInt(row), quantity(row));
      }
    }
    return book -> sums.getOrDefault(book, 1) <= 0;
  }
}
