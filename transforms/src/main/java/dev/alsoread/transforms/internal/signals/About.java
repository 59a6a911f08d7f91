package dev.alsoread.transforms.internal.signals;

import dev.alsoread.transforms.internal.catalogue.Catalogue;
import dev.alsoread.transforms.internal.flow.Side;
import dev.alsoread.transforms.internal.model.SignalLists;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.steps.Step;
import org.apache.beam.sdk.values.PCollection;

/**
 * Books with the same words in the catalogue. These lists are made once, and renumbered for each
 * model.
 */
record About() implements Signal.Source {
  @Override
  public PCollection<Pairs> lists(Signal signal, Making making) {
    Described described = making.described();
    if (described == null) {
      return making.lists(Signal.ITSELF); // They have none of this signal's.
    }
    Side<Catalogue> words = described.books();
    Step<Pairs, Pairs> renumber =
        making.step(
            (sides, books, lists) -> {
              int[] codes = books.codes().findAll(words.only(sides).ids());
              SignalLists.Writer out = lists.get();
              return batch -> {
                for (Pairs.Cursor list = batch.cursor(); list.next(); ) {
                  byte[] links = batch.bytes();
                  for (int at = list.value.from(), to = at + list.value.length();
                      at < to;
                      at += SignalLists.LINK_BYTES) {
                    out.add(codes[SignalLists.neighbour(links, at)], SignalLists.share(links, at));
                  }
                  list.key.takeNumber();
                  out.end(signal.numberIn(books), codes[(int) list.key.takeNumber()]);
                }
              };
            });
    return described.lists().apply("About", renumber.withSideInput(words.view()));
  }
}
