package dev.alsoread.pipelines.internal.jobs;

import dev.alsoread.pipelines.internal.domain.lookups.BookLookup;
import dev.alsoread.pipelines.internal.domain.lookups.Titles;
import dev.alsoread.pipelines.internal.tables.ResultRow;
import dev.alsoread.pipelines.internal.tables.ResultShape;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.views.NeighboursView;
import dev.alsoread.transforms.views.Text;
import java.util.List;
import java.util.function.Consumer;

/** How a book's page is written. */
public final class PageRows {
  private static final ResultShape.Column BOOK = ResultShape.text("book");
  private static final ResultShape.Column SIMILAR_BOOK = ResultShape.text("similar_book");
  private static final Slice READERS = Slice.of("readers");
  private static final Slice CATALOGUE = Slice.of("catalogue");

  private PageRows() {}

  public static ResultShape table(BookLookup lookup, boolean hasSource, boolean isNested) {
    return ResultShape.of(
            2,
            BOOK,
            ResultShape.count("rank"),
            SIMILAR_BOOK,
            ResultShape.score("score"),
            ResultShape.count("shared_readers"))
        .plus(hasSource ? List.of(ResultShape.text("source")) : List.of())
        .plus(lookup.columnsFor(BOOK))
        .plus(lookup.columnsFor(SIMILAR_BOOK))
        .nestedIf(isNested, 1, lookup.columnsFor(BOOK));
  }

  public static void emit(
      NeighboursView list,
      boolean hasSource,
      Titles titles,
      ResultRow row,
      Consumer<ResultRow> out) {
    Text book = list.book();
    for (int i = 0; i < list.size(); i++) {
      Text neighbour = list.neighbour(i);
      row.start()
          .text(book)
          .rank(i + 1L)
          .text(neighbour)
          .score(list.score(i))
          .count(list.sharedReaders(i));
      if (hasSource) {
        row.text(list.isFromCatalogue(i) ? CATALOGUE : READERS);
      }
      titles.add(book, row);
      titles.add(neighbour, row);
      out.accept(row);
    }
  }

  public static long fromReaders(NeighboursView list) {
    long count = 0;
    for (int i = 0; i < list.size(); i++) {
      count += list.isFromCatalogue(i) ? 0 : 1;
    }
    return count;
  }
}
