package dev.alsoread.transforms;

import dev.alsoread.transforms.internal.beam.flow.BatchCoder;
import dev.alsoread.transforms.internal.beam.flow.Side;
import dev.alsoread.transforms.internal.engine.packed.Sizing;
import dev.alsoread.transforms.internal.engine.rules.RuleIndex;
import dev.alsoread.transforms.internal.engine.shelves.Events;
import dev.alsoread.transforms.internal.engine.shelves.ShelfBatch;
import dev.alsoread.transforms.internal.engine.shelves.ShelfRow;
import dev.alsoread.transforms.internal.engine.shelves.Shelver;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.ShelfView;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.POutput;
import org.jspecify.annotations.Nullable;

/** Every user's books, packed: the result of {@link GroupByUser}. */
public final class Shelves extends Packed {
  private final PCollection<ShelfBatch> batches;
  private final Sizing sizing;

  private final @Nullable Editions editions;

  /** What shelves that {@link CountByWork} made were made from. */
  record Editions(Shelves shelves, CountByWork counting, Books books, Side<RuleIndex> rules) {
    Shelves merge(String name, Shelves some) {
      Step<ShelfBatch, ShelfBatch> merge =
          rules.step(
              BatchCoder.of(ShelfBatch.class),
              (known, out) -> batch -> out.accept(known.byWork(batch)));
      return new Shelves(some.batches.apply(name, merge), some.sizing, this);
    }
  }

  Shelves(PCollection<ShelfBatch> batches, Sizing sizing) {
    this(batches, sizing, null);
  }

  private Shelves(PCollection<ShelfBatch> batches, Sizing sizing, @Nullable Editions editions) {
    super(
        editions == null
            ? List.of(batches)
            : List.of(batches, editions.shelves.batches, editions.books.catalogue()));
    this.editions = editions;
    this.batches = batches;
    this.sizing = sizing;
  }

  /** Applies a transform such as {@link FanOutByBook} or {@link Recommend}. */
  public <O extends POutput> O apply(PTransform<? super Shelves, O> transform) {
    return Pipeline.applyTransform(this, transform);
  }

  /** Applies a transform under a name, which tells two uses of it apart. */
  public <O extends POutput> O apply(String name, PTransform<? super Shelves, O> transform) {
    return Pipeline.applyTransform(name, this, transform);
  }

  /** The transform that gives {@code step} a view of each shelf. */
  public static <O> PTransform<Shelves, PCollection<O>> via(Step<ShelfView, O> step) {
    return new Composite<>(
        "EachShelf",
        List.of(),
        shelves ->
            shelves.batches.apply(
                "Unpack",
                Step.<ShelfBatch, ShelfView>of((sides, out) -> batch -> ShelfRow.emit(batch, out))
                    .andThen(step)));
  }

  /** One element for each user. */
  public PCollection<Shelf> asPCollection() {
    return once(
        "Unpack", name -> apply(name, via(Step.mapping(ResultCoder.of(Shelf.class), Shelf::of))));
  }

  /** An empty row under each user's id, to join with what else is known of the users. */
  public KeyedRows asKeys() {
    return once(
        "Keys",
        name ->
            batches.apply(
                name,
                KeyedRows.parse(
                    (batch, rows) ->
                        rows.addKeys(
                            batch
                                .users()
                                .select(
                                    IntStream.range(0, batch.users().size())
                                        .filter(user -> !batch.isGuest(user))
                                        .toArray())))));
  }

  /**
   * The counted readings, but for guests': one for each user, book and kind, at its earliest time.
   */
  public PCollection<Reading> asReadings() {
    Step<ShelfBatch, Reading> unpack =
        Step.of(ResultCoder.of(Reading.class), (sides, out) -> batch -> emit(batch, out));
    return once("Readings", name -> batches.apply(name, unpack));
  }

  /** The counted readings with their repeats, as what each user took together. */
  public PCollection<Order> asOrders() {
    Step<ShelfBatch, Order> unpack =
        Step.of(ResultCoder.of(Order.class), (sides, out) -> batch -> Order.emit(batch, out));
    return once("Orders", name -> batches.apply(name, unpack));
  }

  /**
   * Numbers that add up to how often counted readings happened again, at another time or in another
   * order.
   */
  public PCollection<Long> repeats() {
    return once("Repeats", name -> batches.apply(name, Step.summing(ShelfBatch::repeats)));
  }

  /**
   * The transform after which each {@link Order} is a user, so that a single {@link Measure} finds
   * what goes together.
   */
  public static PTransform<Shelves, Shelves> byOrder() {
    return byOrder(Integer.MAX_VALUE);
  }

  /** The same without the users who have more books than this. */
  public static PTransform<Shelves, Shelves> byOrder(int maxShelf) {
    Step<ShelfBatch, ShelfBatch> split =
        Step.mapping(
            BatchCoder.of(ShelfBatch.class), batch -> Shelver.byOrder(batch.upTo(maxShelf)));
    return new Composite<>(
        "ByOrder",
        List.of(),
        shelves -> shelves.change(read -> read.with(read.batches.apply("Split", split))));
  }

  private static void emit(ShelfBatch batch, Consumer<Reading> out) {
    Events events = batch.events();
    for (int user = 0; user < batch.users().size(); user++) {
      for (int event = events.books().from(user); event < events.books().to(user); event++) {
        if (events.isCounted(event) && !batch.isGuest(user)) {
          out.accept(
              new Reading(
                  batch.users().string(user),
                  batch.books().string(events.books().values()[event]),
                  Double.isNaN(events.time(event)) ? null : events.time(event),
                  events.kind(event).isEmpty() ? null : events.kind(event)));
        }
      }
    }
  }

  /** The batches without the users who have more books. */
  PCollection<ShelfBatch> batchesUpTo(int maxShelf) {
    return maxShelf == Integer.MAX_VALUE
        ? batches
        : batches.apply(
            "LeaveOut",
            Step.mapping(BatchCoder.of(ShelfBatch.class), batch -> batch.upTo(maxShelf)));
  }

  /**
   * What {@code change} makes of the shelves. If they were counted by work, it changes the
   * editions, which are then counted again.
   */
  Shelves change(UnaryOperator<Shelves> change) {
    return editions == null
        ? change.apply(this)
        : change.apply(editions.shelves).apply(editions.counting);
  }

  /** Other batches, which are to be divided as these are. */
  Shelves with(PCollection<ShelfBatch> others) {
    return new Shelves(others, sizing);
  }

  PCollection<ShelfBatch> batches() {
    return batches;
  }

  Sizing sizing() {
    return sizing;
  }

  @Nullable Editions editions() {
    return editions;
  }
}
