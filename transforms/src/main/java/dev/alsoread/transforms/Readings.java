package dev.alsoread.transforms;

import static java.util.Objects.requireNonNullElse;

import dev.alsoread.transforms.internal.beam.flow.PairsCoder;
import dev.alsoread.transforms.internal.beam.flow.Steps;
import dev.alsoread.transforms.internal.engine.packed.Bytes;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.internal.engine.packed.Sizing;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.shelves.Guests;
import dev.alsoread.transforms.internal.engine.shelves.ReadingWriter;
import dev.alsoread.transforms.steps.Intake;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.Text;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableBiConsumer;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.POutput;

/**
 * A log, packed in batches: the fast way into {@link GroupByUser}.
 *
 * <pre>{@code
 * Shelves shelves =
 *     loans
 *         .apply(Readings.parse((loan, readings) ->
 *             readings.at(loan.seconds()).add(loan.member(), loan.isbn())))
 *         .apply(GroupByUser.create());
 * }</pre>
 *
 * <p>A runner spends as much on one element as this library does on hundreds of readings. So the
 * gain is greatest when an element stands for many readings, such as a range of a file.
 */
public final class Readings extends Packed {
  private final PCollection<Pairs> batches;

  private Readings(PCollection<Pairs> batches) {
    super(List.of(batches));
    this.batches = batches;
  }

  /** The transform that lets {@code parser} add any number of readings for each element. */
  public static <T> PTransform<PCollection<T>, Readings> parse(
      SerializableBiConsumer<T, Builder> parser) {
    return parse(Sizing.DEFAULT, parser);
  }

  static <T> PTransform<PCollection<T>, Readings> parse(
      Sizing sizing, SerializableBiConsumer<T, Builder> parser) {
    Step<T, Pairs> pack =
        Step.of(
            PairsCoder.of(),
            (sides, out) -> parsing(parser, new ReadingWriter(sizing.batchBytes(), out)));
    return new Composite<>("Readings", List.of(), input -> new Readings(input.apply("Pack", pack)));
  }

  static <T> Intake<T> parsing(SerializableBiConsumer<T, Builder> parser, ReadingWriter writer) {
    Builder readings = new Builder(writer);
    return Intake.of(element -> parser.accept(element, readings), readings::flush);
  }

  /** The transform that packs readings which are elements. */
  public static PTransform<PCollection<Reading>, Readings> pack() {
    return parse(
        (reading, readings) ->
            readings
                .at(requireNonNullElse(reading.time(), Double.NaN))
                .as(Text.of(requireNonNullElse(reading.kind(), "")))
                .add(reading.user(), reading.book()));
  }

  /** A builder for a {@code DoFn} of your own, which must flush it before its bundle ends. */
  public static Builder builder(Consumer<Batch> out) {
    return new Builder(
        new ReadingWriter(Sizing.DEFAULT.batchBytes(), pairs -> out.accept(new Batch(pairs))));
  }

  /** The readings of the batches that such a {@code DoFn} has emitted. */
  public static Readings of(PCollection<Batch> batches) {
    return new Readings(PackedBatch.unwrap(batches));
  }

  /** The readings of both logs. */
  public Readings and(Readings other) {
    return new Readings(
        Steps.flatten(
            batches.getName() + "+" + other.batches.getName(), List.of(batches, other.batches)));
  }

  /** Groups the readings into shelves. */
  public Shelves apply(GroupByUser transform) {
    return apply(transform.getName(), transform);
  }

  /** Groups the readings under a name, which tells two uses of the transform apart. */
  public Shelves apply(String name, GroupByUser transform) {
    return Pipeline.applyTransform(name, this, new Composite<>(name, List.of(), transform::group));
  }

  /** Applies a transform such as {@link Live}. */
  public <O extends POutput> O apply(PTransform<? super Readings, O> transform) {
    return Pipeline.applyTransform(this, transform);
  }

  /** Applies a transform under a name, which tells two uses of it apart. */
  public <O extends POutput> O apply(String name, PTransform<? super Readings, O> transform) {
    return Pipeline.applyTransform(name, this, transform);
  }

  PCollection<Pairs> batches() {
    return batches;
  }

  /** Some readings. Its form may change in any release, so it is not for storing. */
  public static final class Batch extends PackedBatch {
    private Batch(Pairs pairs) {
      super(pairs);
    }
  }

  /** Packs readings. Ids are copied, and are compared exactly as they are given. */
  public static final class Builder {
    private final ReadingWriter writer;
    private final Slice user = new Slice();
    private final Slice book = new Slice();
    private final Slice order = new Slice();
    private final Bytes guest = new Bytes();

    Builder(ReadingWriter writer) {
      this.writer = writer;
    }

    /** Gives the next reading a time: seconds since 1970, or any number that grows with time. */
    public Builder at(double time) {
      writer.next.time = time;
      return this;
    }

    /** Puts the next reading in one of its user's orders. An empty id is none. */
    public Builder in(Text order) {
      writer.next.order = this.order.set(order).fingerprint();
      return this;
    }

    /**
     * Gives the next reading a quantity; NaN is none. With 0 or less it is no reading. A book whose
     * quantities for a user add up to 0 or less was returned, and is {@linkplain #uncounted
     * uncounted}.
     */
    public Builder quantity(double quantity) {
      writer.next.setQuantity(quantity);
      return this;
    }

    /** Gives the next reading a kind, such as a view or a purchase. An empty one is none. */
    public Builder as(Text kind) {
      writer.next.kind.set(kind);
      return this;
    }

    /**
     * Makes the next reading count for nothing, except that its book is the user's own, and is
     * never suggested to them. That suits a book which they disliked.
     */
    public Builder uncounted() {
      writer.next.isCounted = false;
      return this;
    }

    /** Adds a reading. */
    public void add(String user, String book) {
      add(Slice.of(user), Slice.of(book));
    }

    /** Adds a reading whose ids are in UTF-8. */
    public void add(Text user, Text book) {
      writer.add(this.user.as(user), this.book.as(book));
    }

    /**
     * Adds a reading {@linkplain #in in} an order that has no user. The order counts as a user
     * does, but gets no list and no shelf. Among co-readers, it is U+FFFF and the order's id.
     */
    public void addGuest(Text book) {
      if (writer.next.order == 0) {
        throw new IllegalStateException("A guest's reading needs its order. Call in(order) first.");
      }
      add(Guests.idOf(order, guest), book);
    }

    /** Emits the readings that are still held. */
    public void flush() {
      writer.flush();
    }
  }
}
