package dev.alsoread.pipelines.internal.joins;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.alsoread.pipelines.internal.encoding.ResultRow;
import dev.alsoread.pipelines.internal.encoding.ResultShape;
import dev.alsoread.pipelines.internal.input.Input;
import dev.alsoread.pipelines.internal.input.Picks;
import dev.alsoread.pipelines.internal.layout.Columns;
import dev.alsoread.pipelines.internal.ledger.Ledger;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.options.LookupOptions;
import dev.alsoread.pipelines.internal.options.Option;
import dev.alsoread.pipelines.internal.report.Outcome;
import dev.alsoread.pipelines.internal.values.Ids;
import dev.alsoread.pipelines.internal.wiring.Inputs;
import dev.alsoread.pipelines.internal.wiring.Wiring;
import dev.alsoread.transforms.Books;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.steps.Intake;
import dev.alsoread.transforms.steps.Refusal;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.JoinKind;
import dev.alsoread.transforms.views.MatchView;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/**
 * {@code --lookup} for pipelines whose rows name books. TaggedJoin joins it with the catalogue,
 * once for each book, and not with the result's far more numerous rows.
 */
public final class TitleLookup {
  private final LookupOptions options;
  private final Ids ids;
  private final @Nullable Input lookup;
  private final List<String> names;

  /** Fills the rows for an element. */
  public interface TitledRows<T> extends Serializable {
    void emit(T element, Titles titles, ResultRow row, Consumer<ResultRow> out);
  }

  public TitleLookup(LookupOptions options, Ids ids, Inputs inputs) throws IOException {
    this.ids = ids;
    this.options = options;
    String spec = options.lookup();
    if (spec == null) {
      inputs.refuse(
          "without --lookup",
          Option.allOf(LookupOptions.class).stream()
              .filter(option -> option.getter().getDeclaringClass() == LookupOptions.class)
              .map(Option::name)
              .toArray(String[]::new));
      lookup = null;
      names = List.of();
      return;
    }
    String key = requireNonNullElse(options.lookupKey(), "1");
    List<String> wanted = Inputs.list(requireNonNullElse(options.lookupColumns(), "title"));
    lookup =
        inputs.lookup(
            options, spec, Stream.concat(Stream.of(key), wanted.stream()).toList(), false);
    Columns first = lookup.columns();
    boolean isDefault = options.lookupColumns() == null;
    names =
        isDefault
            ? wanted
            : Arrays.stream(first.findAll("lookupColumns", wanted))
                .mapToObj(first.names()::get)
                .toList();
    lookup.pick(
        Picks.keys(List.of(ids), options.lookupKeySplit()),
        file ->
            IntStream.concat(
                    IntStream.of(
                        options.lookupKey() == null && file.hasHeader()
                            ? file.placeOf(first.names().get(0))
                            : file.find("lookupKey", key)),
                    isDefault
                        ? IntStream.of(file.title())
                        : Arrays.stream(file.findAll("lookupColumns", wanted)))
                .toArray());
  }

  /** The columns that are added for one of the result's book columns. */
  public List<ResultShape.Column> columnsFor(ResultShape.Column book) {
    return names.stream()
        .map(name -> new ResultShape.Column(book.name() + "_" + name, book.type()))
        .toList();
  }

  /** The step that writes the rows, once the books have been joined with their titles. */
  public <T> Step<T, Ledger> writer(Wiring wiring, Books books, TitledRows<T> rows) {
    PCollectionView<Iterable<Titles.Batch>> view =
        lookup == null ? null : join(wiring, books, lookup).apply("AllTitles", View.asIterable());
    int columns = names.size();
    ResultShape shape = wiring.plan().table();
    Step<T, ResultRow> fill =
        Step.of(
            (sides, out) -> {
              Titles titles = new Titles(columns, view == null ? List.of() : sides.get(view));
              ResultRow row = new ResultRow(shape);
              return element -> rows.emit(element, titles, row, out);
            });
    return (view == null ? fill : fill.withSideInput(view)).andThen(wiring.writer());
  }

  private PCollection<Titles.Batch> join(Wiring wiring, Books books, Input file) {
    Coder<Titles.Batch> coder = SerializableCoder.of(Titles.Batch.class);
    Step<MatchView, Titles.Batch> collect =
        Step.<MatchView, Titles.Batch>of(coder, (sides, out) -> collect(out))
            .alongside(
                MatchTally.step()
                    .andThen(Step.mapping(coder, tally -> new Titles.Batch(new byte[0], tally))));
    PCollection<Titles.Batch> batches =
        books
            .asKeys()
            .apply(
                "Titles", JoinSides.matches(options, file, 1, names.size(), wiring).via(collect));
    wiring.keep(batches.apply("TitleMatches", Step.mapping(Ledger.CODER, Titles.Batch::tally)));
    return batches;
  }

  private static Intake<MatchView> collect(Consumer<Titles.Batch> out) {
    Pairs.Writer titles =
        new Pairs.Writer(
            1 << 19, pairs -> out.accept(new Titles.Batch(pairs.bytes(), Ledger.of())));
    return Intake.of(
        match -> {
          if (match.right().totalCount() > 1 && !JoinKey.text(match.key()).isEmpty()) {
            throw new Refusal(
                "The key "
                    + Words.quote(match.key())
                    + " is in more than one row of --lookup, so that book has no one title. Remove"
                    + " the repeats, or check --lookupKey.");
          }
          JoinKind.INNER.emit(
              match,
              (book, values) ->
                  titles.add(
                      new Slice().set(match.key()), new Slice().set(requireNonNull(values))));
        },
        titles::flush);
  }

  public void review(Outcome outcome) {
    if (lookup != null) {
      MatchTally.review(outcome, "book", ids, options.minMatchRate());
    }
  }
}
