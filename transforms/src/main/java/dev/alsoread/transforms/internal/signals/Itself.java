package dev.alsoread.transforms.internal.signals;

import dev.alsoread.transforms.internal.model.BookTable;
import dev.alsoread.transforms.internal.model.SignalLists;
import dev.alsoread.transforms.internal.packed.Pairs;
import org.apache.beam.sdk.values.PCollection;

/** The book itself, since one that has been looked at is often bought. */
record Itself() implements Signal.Source {
  @Override
  public PCollection<Pairs> lists(Signal signal, Making making) {
    return making
        .books()
        .apply(
            "Itself",
            making.<BookTable>step(
                (sides, books, lists) ->
                    once -> {
                      SignalLists.Writer out = lists.get();
                      int number = signal.numberIn(books);
                      for (int book = 0; number >= 0 && book < books.size(); book++) {
                        out.add(book, 1);
                        out.end(number, book);
                      }
                    }));
  }
}
