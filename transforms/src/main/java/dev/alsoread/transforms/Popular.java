package dev.alsoread.transforms;

import dev.alsoread.transforms.internal.flow.PairsCoder;
import dev.alsoread.transforms.internal.model.BookTable;
import dev.alsoread.transforms.internal.model.Scorecard;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.internal.signals.Lately;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.FitSummary;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/**
 * Lists the books that are read most. If readings have times, their worth halves as they age, so
 * that the list is of what is popular lately.
 *
 * <pre>{@code
 * PCollection<PopularBook> list = shelves.apply(Popular.create().withTop(20));
 * }</pre>
 *
 * <p>Equal scores rank by readers, and then by id. One worker holds all books.
 */
public final class Popular extends PTransform<Shelves, PCollection<PopularBook>> {
  private final int top;
  private final int minReaders;
  private final int maxShelf;
  private final double halfLife;

  private Popular(int top, int minReaders, int maxShelf, double halfLife) {
    this.top = top;
    this.minReaders = minReaders;
    this.maxShelf = maxShelf;
    this.halfLife = halfLife;
  }

  /** The best 10, with the span of the latest 5% of the readings as the half-life. */
  public static Popular create() {
    return new Popular(10, 1, Integer.MAX_VALUE, 0);
  }

  /** Lists this many books. */
  public Popular withTop(int top) {
    return new Popular(Checks.atLeast(1, "top", top), minReaders, maxShelf, halfLife);
  }

  /** Leaves out books with fewer readers. */
  public Popular withMinShared(int readers) {
    return new Popular(top, Checks.atLeast(1, "minShared", readers), maxShelf, halfLife);
  }

  /** As {@link CountBooks#withMaxShelf}. */
  public Popular withMaxShelf(int maxShelf) {
    return new Popular(top, minReaders, Checks.atLeast(1, "maxShelf", maxShelf), halfLife);
  }

  /** Halves a reading's worth in this time, in the unit of the readings' times. */
  public Popular withHalfLife(double halfLife) {
    return new Popular(
        top,
        minReaders,
        maxShelf,
        Checks.within(Double.MIN_NORMAL, Double.MAX_VALUE, "halfLife", halfLife));
  }

  /**
   * The transform that makes a model of the whole list, which offers each user the first that they
   * lack.
   */
  public PTransform<Shelves, Model> asModel() {
    return new Composite<>(
        "Popular",
        List.of(),
        shelves -> {
          PCollection<BookTable> books =
              rank(shelves, Step.mapping(BookTable.CODER, Lately::asTable));
          FitSummary none = new FitSummary(false, 0, 0, 0, 0, 0, 0, Map.of(), Map.of());
          return new Model(
              books,
              books.apply("NoLists", Step.mapping(PairsCoder.of(), once -> new Pairs(new byte[0]))),
              books.apply(
                  "NoPoints",
                  Step.mapping(
                      Scorecard.CODER,
                      once ->
                          new Scorecard(new float[0][], new float[0][], none, new TreeMap<>()))));
        });
  }

  @Override
  public PCollection<PopularBook> expand(Shelves shelves) {
    return rank(
        shelves,
        Step.of(
            ResultCoder.of(PopularBook.class),
            (sides, out) ->
                list -> {
                  for (int i = 0; i < Math.min(top, list.order().length); i++) {
                    int book = list.order()[i];
                    out.accept(
                        new PopularBook(
                            i + 1,
                            list.catalogue().ids().string(book),
                            list.scores()[book],
                            list.catalogue().readers()[book]));
                  }
                }));
  }

  private <O> PCollection<O> rank(Shelves shelves, Step<Lately, O> step) {
    Books books = shelves.apply(CountBooks.create().withMaxShelf(maxShelf));
    return Lately.rank(
        shelves.batches(), books.catalogue(), halfLife, minReaders, shelves.sizing(), step);
  }
}
