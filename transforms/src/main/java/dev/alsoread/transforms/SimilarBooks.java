package dev.alsoread.transforms;

import dev.alsoread.transforms.internal.blocks.BlockPlan;
import dev.alsoread.transforms.internal.blocks.Blocks;
import dev.alsoread.transforms.internal.catalogue.Catalogue;
import dev.alsoread.transforms.internal.flow.Side;
import dev.alsoread.transforms.internal.flow.Steps;
import dev.alsoread.transforms.internal.packed.Dictionary;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.internal.recommend.FilledList;
import dev.alsoread.transforms.internal.recommend.Links;
import dev.alsoread.transforms.internal.similar.Formula;
import dev.alsoread.transforms.internal.similar.Neighbours;
import dev.alsoread.transforms.internal.similar.Ranking;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.NeighboursView;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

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

  private final transient @Nullable Descriptions descriptions;

  private SimilarBooks(
      Formula formula, int top, int minShared, @Nullable Descriptions descriptions) {
    this.descriptions = descriptions;
    ranking = new Ranking(formula, top, minShared);
  }

  /** The best 10 neighbours that share at least 2 readers. */
  public static SimilarBooks by(Measure measure) {
    return new SimilarBooks(measure.formula(), 10, 2, null);
  }

  /** Keeps this many neighbours of each book. */
  public SimilarBooks withTop(int top) {
    return new SimilarBooks(
        ranking.formula(), Checks.atLeast(1, "top", top), ranking.minShared(), descriptions);
  }

  /**
   * Leaves out pairs with fewer shared readers. The default of 2 keeps one person's shelf off a
   * product page; 1 makes better input for {@link Recommend}.
   */
  public SimilarBooks withMinShared(int minShared) {
    return new SimilarBooks(
        ranking.formula(), ranking.top(), Checks.atLeast(1, "minShared", minShared), descriptions);
  }

  /**
   * Fills short lists with the books that are described most alike, and gives books that nobody has
   * read such a list too. Those entries have 0 shared readers, and scores of their own scale. A
   * worker holds twice the top of them for each book.
   */
  public SimilarBooks withDescriptions(Descriptions descriptions) {
    return new SimilarBooks(ranking.formula(), ranking.top(), ranking.minShared(), descriptions);
  }

  @Override
  public Map<TupleTag<?>, PValue> getAdditionalInputs() {
    return Composite.inputs(Stream.ofNullable(descriptions).toList());
  }

  /** The transform that gives {@code step} a view of each book's list, in place of elements. */
  public <O> PTransform<ShelvesByBook, PCollection<O>> via(Step<NeighboursView, O> step) {
    return new Composite<>(
        "SimilarBooks", Stream.ofNullable(descriptions).toList(), byBook -> expand(byBook, step));
  }

  /** The transform that keeps the lists packed: the fast way into {@link Recommend}. */
  public PTransform<ShelvesByBook, NeighbourLists> asLists() {
    if (descriptions != null) {
      throw new IllegalArgumentException(
          "Scores by readers and by words cannot be added up. Give the descriptions to Fit.");
    }
    return new Composite<>(
        "SimilarBooks",
        List.of(),
        byBook ->
            new NeighbourLists(
                byBook.books(), List.of(rank(byBook, Links.packing(byBook.blocks().sizing())))));
  }

  @Override
  public PCollection<SimilarBook> expand(ShelvesByBook byBook) {
    Step<NeighboursView, SimilarBook> unpack =
        Step.of(ResultCoder.of(SimilarBook.class), (sides, out) -> list -> unpack(list, out));
    PCollection<SimilarBook> similar = expand(byBook, unpack);
    byBook.shelves().maxShelves().put(similar, byBook.books().maxShelf());
    return similar;
  }

  private <O> PCollection<O> expand(ShelvesByBook byBook, Step<NeighboursView, O> step) {
    if (descriptions == null) {
      return rank(byBook, step);
    }
    int top = ranking.top();
    PCollection<Catalogue> books = descriptions.catalogue();
    PCollection<Links> noLinks =
        books.apply(
            "NoLinks",
            Step.mapping(Links.CODER, once -> new Links(new int[0], new int[0], new float[0])));
    Side<Links> links =
        Side.of(
            "Links",
            Steps.flatten(
                "AllLinks",
                List.of(descriptions.links((int) Math.min(Integer.MAX_VALUE, 2L * top)), noLinks)));
    Side<Catalogue> described = Side.of("DescribedBooks", books);
    Side<BlockPlan> plan = byBook.blocks().plan();
    Step<Neighbours, NeighboursView> fill =
        Step.of(
            (sides, out) -> {
              FilledList filled = new FilledList(described.only(sides), links.all(sides), top);
              return list -> out.accept(filled.of(list.book(), list));
            });
    Step<Catalogue, NeighboursView> listUnread =
        Step.of(
            (sides, out) ->
                all -> {
                  FilledList filled = new FilledList(all, links.all(sides), top);
                  int[] read = plan.only(sides).catalogue().codes().findAll(all.ids());
                  IntStream.range(0, all.size())
                      .filter(book -> read[book] == Dictionary.ABSENT)
                      .forEach(
                          book -> out.accept(filled.of(all.ids().get(book, new Slice()), null)));
                });
    return Steps.flatten(
        "AllLists",
        List.of(
            rank(
                byBook,
                fill.withSideInput(described.view()).withSideInput(links.view()).andThen(step)),
            books.apply(
                "Unread",
                listUnread.withSideInput(plan.view()).withSideInput(links.view()).andThen(step))));
  }

  /** Gives {@code step} each book's list by its readers alone. */
  <O> PCollection<O> rank(ShelvesByBook byBook, Step<? super Neighbours, O> step) {
    Blocks blocks = byBook.blocks();
    return blocks.eachRow(
        "Neighbours", ranking.formula().weighing(), ranking.step(blocks.plan()).andThen(step));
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
