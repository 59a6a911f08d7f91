package dev.alsoread.transforms.internal.signals;

import dev.alsoread.transforms.internal.blocks.Blocks;
import dev.alsoread.transforms.internal.catalogue.Catalogue;
import dev.alsoread.transforms.internal.flow.PairsCoder;
import dev.alsoread.transforms.internal.flow.Side;
import dev.alsoread.transforms.internal.flow.Steps;
import dev.alsoread.transforms.internal.model.BookTable;
import dev.alsoread.transforms.internal.model.SignalLists;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.internal.packed.Texts;
import dev.alsoread.transforms.internal.shelves.KindRoles;
import dev.alsoread.transforms.internal.shelves.ShelfBatch;
import dev.alsoread.transforms.steps.Intake;
import dev.alsoread.transforms.steps.Sides;
import dev.alsoread.transforms.steps.Step;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Builds the steps that make one log's {@link BookTable} and the lists of all signals. */
public final class Making {
  private final Limits limits;
  private final @Nullable Described described;
  private final PCollection<BookTable> books;
  private final Side<BookTable> table;
  private final Blocks blocks;
  private final Map<String, PCollection<Pairs>> made = new LinkedHashMap<>();

  /**
   * Starts work that emits lists. Each writer that it asks for is flushed at the end, and is for
   * one signal.
   */
  interface Work<T> extends Serializable {
    Consumer<T> start(Sides sides, BookTable books, Supplier<SignalLists.Writer> lists);
  }

  public Making(
      PCollection<ShelfBatch> shelves,
      PCollection<Catalogue> catalogue,
      Side<Survey> survey,
      KindRoles roles,
      @Nullable Described described,
      Limits limits) {
    this.limits = limits;
    this.described = described;
    books =
        count(
            shelves,
            Side.of("Books", catalogue),
            survey,
            roles,
            described == null ? null : described.books(),
            limits);
    table = Side.of("Table", books);
    Step<ShelfBatch, ShelfBatch> label =
        table.step(
            ShelfBatch.CODER,
            (known, out) -> batch -> out.accept(Labels.attach(batch, known.design())));
    blocks = Blocks.of("FanOut", shelves.apply("Order", label), catalogue, limits.sizing(), false);
  }

  private static PCollection<BookTable> count(
      PCollection<ShelfBatch> shelves,
      Side<Catalogue> catalogue,
      Side<Survey> survey,
      KindRoles roles,
      @Nullable Side<Catalogue> words,
      Limits limits) {
    SerializableFunction<Sides, Traits> traits =
        sides ->
            new Traits(
                catalogue.only(sides),
                survey.only(sides),
                Signal.design(survey.only(sides), roles, words != null));
    Step<ShelfBatch, Sums> count =
        Step.of((sides, out) -> traits.apply(sides).counting(limits.sizing(), out));
    Step<Iterable<Sums>, BookTable> add =
        Step.of(
            BookTable.CODER,
            (sides, out) ->
                sums ->
                    out.accept(
                        traits
                            .apply(sides)
                            .table(
                                sums,
                                words == null ? new Texts() : words.only(sides).ids(),
                                limits.minShared())));
    return Steps.gatherAlways(
        "Traits",
        shelves,
        count.withSideInput(catalogue.view()).withSideInput(survey.view()),
        Sums.class,
        (words == null ? add : add.withSideInput(words.view()))
            .withSideInput(catalogue.view())
            .withSideInput(survey.view()));
  }

  public PCollection<BookTable> books() {
    return books;
  }

  /** The lists of all signals, with at least one batch. */
  public PCollection<Pairs> lists() {
    return Steps.flatten(
        "AllLists", Arrays.stream(Signal.values()).map(this::lists).distinct().toList());
  }

  PCollection<Pairs> lists(Signal signal) {
    return once(signal.name(), () -> signal.source.lists(signal, this));
  }

  PCollection<Pairs> once(String name, Supplier<PCollection<Pairs>> make) {
    PCollection<Pairs> lists = made.containsKey(name) ? made.get(name) : make.get();
    made.put(name, lists);
    return lists;
  }

  /**
   * The step that does the work. It ends each bundle with an empty batch, since a side input needs
   * one.
   */
  <T> Step<T, Pairs> step(Work<T> work) {
    Side<BookTable> known = table;
    int batchBytes = limits.sizing().batchBytes();
    return Step.<T, Pairs>of(
            PairsCoder.of(),
            (sides, out) -> {
              List<SignalLists.Writer> writers = new ArrayList<>();
              Consumer<T> take =
                  work.start(
                      sides,
                      known.only(sides),
                      () -> {
                        writers.add(new SignalLists.Writer(batchBytes, out));
                        return writers.get(writers.size() - 1);
                      });
              return Intake.of(
                  take,
                  () -> {
                    writers.forEach(SignalLists.Writer::flush);
                    out.accept(Pairs.NONE);
                  });
            })
        .withSideInput(known.view());
  }

  public Side<BookTable> table() {
    return table;
  }

  Blocks blocks() {
    return blocks;
  }

  Limits limits() {
    return limits;
  }

  @Nullable Described described() {
    return described;
  }
}
