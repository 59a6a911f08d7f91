package dev.alsoread.transforms.internal.beam.blocks;

import dev.alsoread.transforms.internal.beam.flow.PairsCoder;
import dev.alsoread.transforms.internal.beam.flow.Side;
import dev.alsoread.transforms.internal.beam.flow.Steps;
import dev.alsoread.transforms.internal.beam.flow.Windows;
import dev.alsoread.transforms.internal.engine.advise.BookPage;
import dev.alsoread.transforms.internal.engine.advise.PageMaker;
import dev.alsoread.transforms.internal.engine.count.BlockPlan;
import dev.alsoread.transforms.internal.engine.count.Ranking;
import dev.alsoread.transforms.internal.engine.count.SharedRow;
import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.rules.RuleIndex;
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
public record Pages(Side<RuleIndex> stock, @Nullable Dictionary candidates)
    implements Serializable {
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
    // Beam's portable runners lose a part if one Flatten feeds both another and a step.
    PCollection<Pairs> copy = begun.apply("CopyBegun", Step.mapping(PairsCoder.of(), same -> same));
    Side<Pairs> earlier = Side.of("Begun", Windows.padded("Pages", copy, seeds, Pairs.NONE));
    return Steps.flatten(
        "AllPages",
        List.of(
            begun.apply("Undescribed", undescribed(words.plan()).andThen(viewing()).andThen(step)),
            words.eachRow(
                "About",
                byWords.formula().weighing(),
                1,
                making(words.plan(), byWords, earlier).andThen(viewing()).andThen(step))));
  }

  private <O> PCollection<O> begin(Blocks readers, Ranking ranking, Step<BookPage, O> step) {
    return readers.eachRow(
        "Neighbours",
        ranking.formula().weighing(),
        1,
        making(readers.plan(), ranking, null).andThen(step));
  }

  private Step<SharedRow, BookPage> making(
      Side<BlockPlan> plan, Ranking ranking, @Nullable Side<Pairs> earlier) {
    Step<SharedRow, BookPage> step =
        Step.<SharedRow, BookPage>of(
                (sides, out) -> {
                  RuleIndex books = stock.only(sides);
                  PageMaker maker =
                      new PageMaker(
                          books,
                          plan.only(sides).catalogue(),
                          ranking,
                          earlier != null,
                          books.codes().among(candidates)::get);
                  IntFunction<BookPage> begun =
                      earlier == null ? BookPage::empty : index(earlier.all(sides));
                  return row -> maker.emit(row, begun, out);
                })
            .withSideInput(stock.view())
            .withSideInput(plan.view());
    return earlier == null ? step : step.withSideInput(earlier.view());
  }

  private static IntFunction<BookPage> index(Iterable<Pairs> batches) {
    Int2ObjectMap<Slice> lists = new Int2ObjectOpenHashMap<>();
    for (Pairs batch : batches) {
      for (Pairs.Cursor page = batch.cursor(); page.next(); ) {
        lists.put((int) page.key.takeNumber(), new Slice().set(page.value));
      }
    }
    return book ->
        lists.containsKey(book)
            ? BookPage.read(book, new Slice().set(lists.get(book)))
            : BookPage.empty(book);
  }

  private static Step<BookPage, Pairs> packing(int batchBytes) {
    return Step.of(
        PairsCoder.of(),
        (sides, out) -> {
          Pairs.Writer pages = new Pairs.Writer(batchBytes, out);
          return Intake.of(page -> page.write(pages), pages::flush);
        });
  }

  private Step<Pairs, BookPage> undescribed(Side<BlockPlan> words) {
    return Step.<Pairs, BookPage>of(
            (sides, out) -> {
              int[] rowOf = PageMaker.rowsOf(stock.only(sides), words.only(sides).catalogue());
              return batch -> {
                for (Pairs.Cursor page = batch.cursor(); page.next(); ) {
                  int book = (int) page.key.takeNumber();
                  if (rowOf[book] == Dictionary.ABSENT) {
                    out.accept(BookPage.read(book, page.value));
                  }
                }
              };
            })
        .withSideInput(stock.view())
        .withSideInput(words.view());
  }

  private Step<BookPage, NeighboursView> viewing() {
    return stock.step((books, out) -> page -> out.accept(page.view(books.codes().texts())));
  }
}
