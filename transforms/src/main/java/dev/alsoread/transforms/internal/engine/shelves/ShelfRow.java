package dev.alsoread.transforms.internal.engine.shelves;

import dev.alsoread.transforms.internal.engine.packed.IdOrder;
import dev.alsoread.transforms.internal.engine.packed.IntLists;
import dev.alsoread.transforms.internal.engine.packed.Selection;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.views.ShelfView;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.Consumer;

/** One shelf as it is written out. A reused view. */
public record ShelfRow(Slice user, Selection books) implements ShelfView {
  public static void emit(ShelfBatch batch, Consumer<ShelfView> out) {
    int[] order = IdOrder.sort(batch.books());
    int[] places = IdOrder.places(order);
    ShelfRow row = new ShelfRow(new Slice(), new Selection().of(batch.books().select(order)));
    IntArrayList books = row.books.indexes;
    IntLists shelves = batch.shelves();
    for (int user = 0; user < shelves.count(); user++) {
      books.clear();
      for (int at = shelves.from(user); at < shelves.to(user); at++) {
        books.add(places[shelves.values()[at]]);
      }
      if (!books.isEmpty() && !batch.isGuest(user)) {
        Arrays.sort(books.elements(), 0, books.size());
        batch.users().get(user, row.user);
        out.accept(row);
      }
    }
  }
}
