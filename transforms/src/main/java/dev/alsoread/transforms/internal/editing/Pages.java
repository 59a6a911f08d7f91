package dev.alsoread.transforms.internal.editing;

import dev.alsoread.transforms.internal.blocks.BlockPlan;
import dev.alsoread.transforms.internal.blocks.Blocks;
import dev.alsoread.transforms.internal.blocks.SharedRow;
import dev.alsoread.transforms.internal.flow.PairsCoder;
import dev.alsoread.transforms.internal.flow.Side;
import dev.alsoread.transforms.internal.flow.Steps;
import dev.alsoread.transforms.internal.flow.Windows;
import dev.alsoread.transforms.internal.packed.Dictionary;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.internal.similar.Ranking;
import dev.alsoread.transforms.steps.Intake;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.NeighboursView;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * The steps that make "readers also read" lists under rules. A page that is filled from the
 * catalogue is begun from its readers' row, and ended where its words' row is counted, so that each
 * is cut from a whole row.
 *
 * @param candidates the only books to offer, or null for any
 */
public record Pages(Side<Stock> stock, @Nullable Dictionary candidates) implements Serializable {
  /** Gives {@code step} each page by its readers. */
  public <O> PCollection<O> of(Blocks readers, Ranking ranking, Step<NeighboursView, O> step) {
    return begin(readers, ranking, viewing().andThen(step));
  }

  /** The same, filled by words, and the pages that have only those. */
  public <O> PCollection<O> filled(
      Blocks readers,
      Ranking byReaders,
      Blocks words,
      Ranking byWords,
      Step<NeighboursView, O> step) {
    PCollection<Pairs> begun = begin(readers, byReaders, packing(readers.sizing().batchBytes()));
    PCollection<byte[]> seeds = Windows.seeds("Pages", readers.plans());
    Side<Pairs> earlier = Side.of("Begun", Windows.padded("Pages", begun, seeds, Pairs.NONE));
    return Steps.flatten(
        "AllPages",
        List.of(
            begun.apply("Undescribed", undescribed(words.plan()).andThen(viewing()).andThen(step)),
            words.eachRow(
                "About",
                byWords.formula().weighing(),
                making(words.plan(), byWords, earlier).andThen(viewing()).andThen(step))));
  }

  private <O> PCollection<O> begin(Blocks readers, Ranking ranking, Step<Page, O> step) {
    return readers.eachRow(
        "Neighbours",
        ranking.formula().weighing(),
        making(readers.plan(), ranking, null).andThen(step));
  }

  private Step<SharedRow, Page> making(
      Side<BlockPlan> plan, Ranking ranking, @Nullable Side<Pairs> earlier) {
    Step<SharedRow, Page> step =
        Step.<SharedRow, Page>of(
                (sides, out) -> {
                  Stock books = stock.only(sides);
                  PageMaker maker =
                      new PageMaker(
                          books,
                          plan.only(sides).catalogue(),
                          ranking,
                          earlier != null,
                          books.codes().among(candidates)::get);
                  IntFunction<Page> begun =
                      earlier == null ? Page::empty : index(earlier.all(sides));
                  return row -> maker.emit(row, begun, out);
                })
            .withSideInput(stock.view())
            .withSideInput(plan.view());
    return earlier == null ? step : step.withSideInput(earlier.view());
  }

  private static IntFunction<Page> index(Iterable<Pairs> batches) {
    Int2ObjectMap<Slice> lists = new Int2ObjectOpenHashMap<>();
    for (Pairs batch : batches) {
      for (Pairs.Cursor page = batch.cursor(); page.next(); ) {
        lists.put((int) page.key.takeNumber(), new Slice().set(page.value));
      }
    }
    return book ->
        lists.containsKey(book)
            ? Page.read(book, new Slice().set(lists.get(book)))
            : Page.empty(book);
  }

  private static Step<Page, Pairs> packing(int batchBytes) {
    return Step.of(
        PairsCoder.of(),
        (sides, out) -> {
          Pairs.Writer pages = new Pairs.Writer(batchBytes, out);
          return Intake.of(page -> page.write(pages), pages::flush);
        });
  }

  private Step<Pairs, Page> undescribed(Side<BlockPlan> words) {
    return Step.<Pairs, Page>of(
            (sides, out) -> {
              int[] rowOf = PageMaker.rowsOf(stock.only(sides), words.only(sides).catalogue());
              return batch -> {
                for (Pairs.Cursor page = batch.cursor(); page.next(); ) {
                  int book = (int) page.key.takeNumber();
                  if (rowOf[book] == Dictionary.ABSENT) {
                    out.accept(Page.read(book, page.value));
                  }
                }
              };
            })
        .withSideInput(stock.view())
        .withSideInput(words.view());
  }

  private Step<Page, NeighboursView> viewing() {
    return stock.step((books, out) -> page -> out.accept(page.view(books.codes().texts())));
  }
}
