package dev.alsoread.transforms;

import dev.alsoread.transforms.internal.blocks.BestSeller;
import dev.alsoread.transforms.internal.blocks.Blocks;
import dev.alsoread.transforms.internal.blocks.ReaderWeights;
import dev.alsoread.transforms.internal.blocks.SharedRow;
import dev.alsoread.transforms.internal.flow.Steps;
import dev.alsoread.transforms.internal.recommend.Links;
import dev.alsoread.transforms.internal.similar.Formula;
import dev.alsoread.transforms.internal.similar.Neighbours;
import dev.alsoread.transforms.internal.similar.Ranking;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.NeighboursView;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/**
 * Makes each book's "readers also read" list.
 *
 * <pre>{@code
 * PCollection<SimilarBook> similar = byBook.apply(SimilarBooks.by(Measure.llr()).withTop(20));
 * }</pre>
 *
 * <p>Every pair is counted; nothing is sampled, and no pair is shuffled. Scores are rounded to
 * {@code float} before they are ranked, and equal scores rank by id. A book is not its own
 * neighbour. Memory is that of {@link FanOutByBook}.
 */
public final class SimilarBooks extends PTransform<ShelvesByBook, PCollection<SimilarBook>> {
  private final Ranking ranking;

  private SimilarBooks(Formula formula, int top, int minShared) {
    ranking = new Ranking(formula, top, minShared);
  }

  /** The best 10 neighbours that share at least 2 readers. */
  public static SimilarBooks by(Measure measure) {
    return new SimilarBooks(measure.formula(), 10, 2);
  }

  /** Keeps this many neighbours of each book. */
  public SimilarBooks withTop(int top) {
    return new SimilarBooks(ranking.formula(), Checks.atLeast(1, "top", top), ranking.minShared());
  }

  /**
   * Leaves out pairs with fewer shared readers. The default of 2 keeps one person's shelf off a
   * product page; 1 makes better input for {@link Recommend}.
   */
  public SimilarBooks withMinShared(int minShared) {
    return new SimilarBooks(
        ranking.formula(), ranking.top(), Checks.atLeast(1, "minShared", minShared));
  }

  /** The transform that gives {@code step} a view of each book's list, in place of elements. */
  public <O> PTransform<ShelvesByBook, PCollection<O>> via(Step<NeighboursView, O> step) {
    return new Composite<>("SimilarBooks", List.of(), byBook -> expand(byBook, step));
  }

  /** The transform that keeps the lists packed: the fast way into {@link Recommend}. */
  public PTransform<ShelvesByBook, NeighbourLists> asLists() {
    return new Composite<>(
        "SimilarBooks",
        List.of(),
        byBook ->
            new NeighbourLists(
                byBook.books(), List.of(expand(byBook, Links.packing(byBook.blocks().sizing())))));
  }

  @Override
  public PCollection<SimilarBook> expand(ShelvesByBook byBook) {
    Step<NeighboursView, SimilarBook> unpack =
        Step.of(ResultCoder.of(SimilarBook.class), (sides, out) -> list -> unpack(list, out));
    PCollection<SimilarBook> similar = expand(byBook, unpack);
    byBook.shelves().maxShelves().put(similar, byBook.books().maxShelf());
    return similar;
  }

  private <O> PCollection<O> expand(ShelvesByBook byBook, Step<? super Neighbours, O> step) {
    Blocks blocks = byBook.blocks();
    ReaderWeights weighing = ranking.formula().weighing();
    Step<SharedRow, O> rank = ranking.step(blocks.plan()).andThen(step);
    Step<BestSeller, SharedRow> wholeRow = Step.of((sides, out) -> book -> out.accept(book.row()));
    return Steps.flatten(
        "AllNeighbours",
        List.of(
            blocks.eachBlock("Neighbours", blocks.rows(weighing).andThen(rank)),
            BestSeller.each(blocks, weighing, 0, wholeRow.andThen(rank))));
  }

  private static void unpack(NeighboursView list, Consumer<SimilarBook> out) {
    String book = list.book().toString();
    for (int i = 0; i < list.size(); i++) {
      out.accept(
          SimilarBook.of(
              book, i + 1, list.neighbour(i).toString(), list.score(i), list.sharedReaders(i)));
    }
  }
}
