package dev.alsoread.transforms;

import dev.alsoread.transforms.internal.beam.flow.Steps;
import dev.alsoread.transforms.internal.engine.advise.Hits;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.ListKind;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;

/**
 * Scores what a {@link Recommend} would suggest against readings that it has not seen.
 *
 * <pre>{@code
 * HoldOut.Split split = shelves.apply(HoldOut.latest(0.2));
 * NeighbourLists lists =
 *     split.training().apply(FanOutByBook.create()).apply(SimilarBooks.by(measure).asLists());
 * PCollection<Accuracy> accuracy =
 *     split.training().apply(Evaluate.of(Recommend.from(lists), split.test()));
 * }</pre>
 *
 * <p>The input is the training shelves, and the result is one element. Every user with a test
 * reading gets a list, made from all books and not from a sample of them.
 */
public final class Evaluate extends PTransform<Shelves, PCollection<Accuracy>> {
  private final transient Recommend recommend;
  private final transient Shelves test;

  private final ListKind lists;
  private final int cartSize;

  private Evaluate(Recommend recommend, Shelves test, ListKind lists, int cartSize) {
    this.cartSize = cartSize;
    this.lists = lists;
    this.recommend = recommend;
    this.test = test;
  }

  /** The transform that looks for the readings of {@code test} among the suggestions. */
  public static Evaluate of(Recommend recommend, Shelves test) {
    return new Evaluate(recommend, test, ListKind.USERS, Integer.MAX_VALUE);
  }

  /**
   * Scores another kind of list, by the same model and rules. For pages, each test reading is
   * sought on the page of the book that its user read just before, or without times, of a training
   * book of theirs that a hash picks. Each such reading counts as one of the accuracy's users. For
   * carts, a hash hides one book of each test order that has two or more, and each such order
   * counts as a user. Repeats are as the {@link Recommend} has them.
   */
  public Evaluate withLists(ListKind lists) {
    return new Evaluate(recommend, test, lists, cartSize);
  }

  /** Shows only this many of a cart's books. With 1, it scores {@link BookPages#together}. */
  public Evaluate withCartSize(int books) {
    return new Evaluate(recommend, test, lists, Checks.atLeast(1, "cartSize", books));
  }

  @Override
  public Map<TupleTag<?>, PValue> getAdditionalInputs() {
    return Composite.inputs(Stream.concat(recommend.inputs().stream(), Stream.of(test)).toList());
  }

  @Override
  public PCollection<Accuracy> expand(Shelves training) {
    int top = recommend.top();
    PCollection<Hits> hits =
        recommend.expand(training, test, offer -> offer.judging(lists, cartSize));
    Step<Hits, Hits> each = Step.of((sides, out) -> out::accept);
    return Steps.gatherAlways(
        "AddHits",
        hits,
        each,
        Hits.class,
        ResultCoder.of(Accuracy.class),
        all -> accuracy(all, top));
  }

  private static Accuracy accuracy(Iterable<Hits> parts, int top) {
    Hits hits = new Hits();
    parts.forEach(hits::add);
    return new Accuracy(
        top,
        hits.users,
        hits.newUsers,
        hits.readings,
        hits.knownReadings,
        hits.recall(),
        hits.hitsPerUser() / top,
        hits.ndcg(),
        hits.ndcgError(),
        hits.hitRate(),
        hits.coverage());
  }
}
