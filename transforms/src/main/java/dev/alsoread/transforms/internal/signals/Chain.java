package dev.alsoread.transforms.internal.signals;

import dev.alsoread.transforms.internal.flow.PairsCoder;
import dev.alsoread.transforms.internal.flow.Side;
import dev.alsoread.transforms.internal.model.SignalLists;
import dev.alsoread.transforms.internal.model.Totals;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.internal.packed.Top;
import dev.alsoread.transforms.steps.Step;
import org.apache.beam.sdk.values.PCollection;

/**
 * The neighbours of a book's neighbours by another signal. Every worker holds that signal's lists.
 */
record Chain(Signal first) implements Signal.Source {
  /**
   * Only so many of a book's neighbours are followed. The rest have little share, and would be most
   * of the work.
   */
  private static final int FOLLOWED = 50;

  @Override
  public PCollection<Pairs> lists(Signal signal, Making making) {
    PCollection<Pairs> links =
        making
            .lists(first)
            .apply(
                "Only " + first,
                making
                    .table()
                    .<Pairs, Pairs>step(
                        PairsCoder.of(),
                        (books, out) ->
                            batch -> {
                              Pairs.Cursor list = batch.cursor();
                              // A side input must not be empty.
                              out.accept(
                                  list.next() && list.key.takeNumber() == first.numberIn(books)
                                      ? batch
                                      : Pairs.NONE);
                            }));
    Side<Pairs> all = Side.of("All " + first, links);
    int neighbours = making.limits().neighbours();
    Step<Pairs, Pairs> follow =
        making.step(
            (sides, books, lists) -> {
              SignalLists onward = new SignalLists(books, all.all(sides));
              Totals totals = new Totals(books);
              SignalLists.Writer out = lists.get();
              return batch -> {
                for (Pairs.Cursor list = batch.cursor(); list.next(); ) {
                  int from = (int) list.key.takeNumber();
                  int book = (int) list.key.takeNumber();
                  follow(list.value, from, onward, totals);
                  for (long standing : totals.best(neighbours, other -> other != book)) {
                    out.add(books.byId()[Top.idPlace(standing)], Top.floatScore(standing));
                  }
                  out.end(signal.numberIn(books), book);
                }
              };
            });
    return links.apply("Follow " + first, follow.withSideInput(all.view()));
  }

  private static void follow(Slice list, int signal, SignalLists onward, Totals totals) {
    Slice next = new Slice();
    for (int at = list.from(), to = at + Math.min(list.length(), FOLLOWED * SignalLists.LINK_BYTES);
        at < to;
        at += SignalLists.LINK_BYTES) {
      totals.add(
          onward.get(SignalLists.neighbour(list.array(), at), signal, next),
          SignalLists.share(list.array(), at));
    }
  }
}
