package dev.alsoread.pipelines.internal.domain.lookups;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.alsoread.pipelines.internal.domain.Inputs;
import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.domain.logs.BookSource;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.options.DescribeOptions;
import dev.alsoread.pipelines.internal.options.GroupOptions;
import dev.alsoread.pipelines.internal.options.LookupOptions;
import dev.alsoread.pipelines.internal.options.Option;
import dev.alsoread.pipelines.internal.publish.report.Outcome;
import dev.alsoread.pipelines.internal.tables.ResultShape;
import dev.alsoread.pipelines.internal.tables.detect.Columns;
import dev.alsoread.pipelines.internal.tables.read.Assignment;
import dev.alsoread.pipelines.internal.tables.read.Input;
import dev.alsoread.pipelines.internal.tables.read.InputRow;
import dev.alsoread.pipelines.internal.tables.read.Picks;
import dev.alsoread.pipelines.internal.tables.values.Ids;
import dev.alsoread.transforms.Books;
import dev.alsoread.transforms.Descriptions;
import dev.alsoread.transforms.GroupByUser;
import dev.alsoread.transforms.JoinMatches;
import dev.alsoread.transforms.Recommender;
import dev.alsoread.transforms.RuleBook;
import dev.alsoread.transforms.steps.Step;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.transforms.SerializableBiConsumer;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * {@code --lookup} as a table of books. Its picked columns are the key, those that rules read,
 * those that the result takes, and those that describe.
 */
public final class BookLookup {

  private final LookupOptions options;
  private final Ids ids;
  private final @Nullable Input input;
  private final List<String> names;
  private final List<String> describing;
  private final ListRules rules;
  private final int groupAt;
  private final boolean hasOwnRate;
  private @Nullable LogLookup asLog;
  private @Nullable RuleBook ruleBook;

  /**
   * @param hasTitles whether the result has books to give titles to
   * @param isFitted whether a model is fitted, which takes the columns that describe books unasked
   */
  public BookLookup(
      LookupOptions options, BookSource log, Inputs inputs, boolean hasTitles, boolean isFitted)
      throws IOException {
    this.options = options;
    ids = log.books();
    hasOwnRate = inputs.isGiven("minMatchRate");
    inputs.prefer("seriesInTitle", "seriesColumn", "volumeColumn");
    inputs.prefer("seriesColumn", "seriesInTitle");
    rules = new ListRules(options, inputs.times(), file -> titleIn(file, "seriesInTitle"));
    String per = options instanceof GroupOptions groups && !log.hasGroups() ? groups.per() : null;
    if (per != null && options.lookup() == null) {
      throw new BadCall(
          "--per: the log has no column "
              + Words.quote(per)
              + ". If the catalogue has it, give that as --lookup=PATH.");
    }
    groupAt = per == null ? -1 : rules.pickIdle("per", per);
    String describeBy = options instanceof DescribeOptions words ? words.describeBy() : null;
    boolean findsWords = isFitted && describeBy == null;
    List<String> named = "".equals(describeBy) ? List.of() : Inputs.list(describeBy);
    if (named.isEmpty() && !findsWords && !inputs.isGiven("maxPer")) {
      inputs.refuse("without --describeBy or --maxPer", "wordsAt");
    }
    String spec = options.lookup();
    if (spec == null) {
      // Even from --config: a rule that is passed over would publish what it should have kept out.
      if (!rules.isEmpty()) {
        throw new BadCall(
            "--"
                + ListRules.OPTIONS.stream().filter(inputs::isGiven).findFirst().orElseThrow()
                + " reads the catalogue. Give that as --lookup=PATH.");
      }
      inputs.refuse(
          "without --lookup",
          Option.allOf(DescribeOptions.class).stream()
              .filter(
                  option ->
                      LookupOptions.class.isAssignableFrom(option.getter().getDeclaringClass()))
              .map(Option::name)
              .toArray(String[]::new));
      input = null;
      names = List.of();
      describing = List.of();
      return;
    }
    String key = requireNonNullElse(options.lookupKey(), "1");
    boolean isDefault = options.lookupColumns() == null;
    List<String> asked =
        !hasTitles ? List.of() : Inputs.list(requireNonNullElse(options.lookupColumns(), "title"));
    Input same = inputs.logAt(spec).orElse(null);
    if (same != null) {
      inputs.shareLayout();
    }
    input =
        inputs.lookup(
            options,
            spec,
            Stream.of(List.of(key), rules.names(), asked, named)
                .flatMap(List::stream)
                // No "title" makes the first row of a log its header, if the log has none.
                .filter(name -> same == null || same.columns().hasHeader())
                .toList(),
            false);
    Columns first = input.columns();
    LogLookup logged = LogLookup.of(first, same, log, inputs);
    asLog = logged;
    describing =
        !findsWords
            ? named
            : logged == null
                ? CatalogueNames.describing(first)
                : CatalogueNames.describing(first, logged.columns());
    boolean hasTitle = logged == null ? first.hasTitle() : logged.columns().title().isPresent();
    List<String> wanted =
        isDefault && (isFitted || describes() || hasRules()) && !hasTitle ? List.of() : asked;
    names =
        isDefault
            ? wanted
            : Arrays.stream(first.findAll("lookupColumns", wanted))
                .mapToObj(first.names()::get)
                .toList();
    boolean isKeyKnown =
        options.lookupKey() == null && same != null && first.names().contains(log.bookColumn());
    LookupKey finder =
        options.lookupKey() == null && !isKeyKnown
            ? new LookupKey(first, logged != null, log, options.lookupKeySplit())
            : null;
    Input table = input;
    if (finder != null) {
      inputs.whenFetched(
          staging -> finder.settle(table, logged == null ? 0 : logged.keyAt(), staging));
    }
    input.pick(
        logged == null
            ? Picks.keys(List.of(ids), options.lookupKeySplit())
            : logged.picks(ids, options.lookupKeySplit()),
        file -> {
          int[] own =
              Stream.of(
                      new int[] {
                        finder != null
                            ? finder.firstIn(file)
                            : file.find("lookupKey", isKeyKnown ? log.bookColumn() : key)
                      },
                      rules.findIn(file),
                      isDefault && !wanted.isEmpty()
                          ? new int[] {titleIn(file, "lookupColumns")}
                          : file.findAll("lookupColumns", wanted),
                      file.findAll("describeBy", describing))
                  .flatMapToInt(Arrays::stream)
                  .toArray();
          return IntStream.concat(
                  logged == null ? Arrays.stream(own) : logged.around(own, file),
                  finder == null ? IntStream.empty() : Arrays.stream(finder.candidatesIn(file)))
              .toArray();
        });
  }

  private int titleIn(Columns file, String option) {
    if (asLog != null) {
      String title =
          asLog
              .columns()
              .title()
              .orElseThrow(
                  () ->
                      file.problem(
                          "--lookup is a log, and no column of it seems to hold its books' titles."
                              + " Name one with --lookupColumns."));
      return file.find(option, title);
    }
    Optional<String> standIn =
        file.hasTitle() ? Optional.empty() : CatalogueNames.description(file);
    return standIn.map(file::placeOf).orElseGet(() -> file.title(option));
  }

  /** The lookup, with one row for each book if it is a log. */
  private Input books(Wiring wiring) {
    return asLog == null ? requireNonNull(input) : asLog.books(requireNonNull(input), wiring);
  }

  public boolean isGiven() {
    return input != null;
  }

  public boolean describes() {
    return !describing.isEmpty();
  }

  /** The columns whose words relate books. */
  public List<String> describing() {
    return describing;
  }

  public boolean hasRules() {
    return !rules.isEmpty();
  }

  public boolean hasWorks() {
    return rules.rules().hasWorks();
  }

  public RuleBook ruleBook(Wiring wiring) {
    if (ruleBook == null) {
      ruleBook =
          wiring
              .splits(books(wiring))
              .apply(
                  RuleBook.parse(
                      rules.rules(),
                      (split, rows) ->
                          split.readAgain(
                              row -> {
                                if (!row.id(0).isEmpty()) {
                                  rows.accept(row);
                                }
                              })));
    }
    return ruleBook;
  }

  /** Each book with each of its values in the column of {@code --per}. */
  public PCollection<KV<String, String>> groups(Wiring wiring) {
    int column = groupAt;
    Step<Assignment, KV<String, String>> read =
        Step.of(
            KvCoder.of(StringUtf8Coder.of(), StringUtf8Coder.of()),
            (sides, out) ->
                split ->
                    split.readAgain(
                        row ->
                            ListRules.values(row, column)
                                .forEach(value -> out.accept(KV.of(row.id(0).toString(), value)))));
    return wiring.splits(books(wiring)).apply("Groups", read);
  }

  /** The recommender with any rules, whose catalogue is read in this process. */
  public Recommender applyTo(Recommender recommender, Wiring wiring) {
    return hasRules()
        ? recommender.withRulesFrom(rules.rules(), rows -> read(wiring, rows))
        : recommender;
  }

  /** All titles, read in this process. */
  public Titles.All titles(Wiring wiring) {
    return Titles.All.of(names.size(), 1 + rules.names().size(), rows -> read(wiring, rows));
  }

  /** The columns that results take, as {@link Titles} has them. */
  public List<String> shown() {
    return names;
  }

  /** Adds each book's title and its describing values, but no other prose, read in this process. */
  public void describeTo(BookIndex index, Wiring wiring) {
    Function<InputRow, BookIndex.Card> cards = describingAs(describing).cards(names);
    read(wiring, row -> index.add(cards.apply(row)));
  }

  private DescribingColumns describingAs(List<String> fields) {
    return new DescribingColumns(fields, firstDescribing(), ((DescribeOptions) options).wordsAt());
  }

  private int firstDescribing() {
    return 1 + rules.names().size() + names.size();
  }

  private void read(Wiring wiring, Consumer<InputRow> out) {
    if (input != null) {
      wiring.read(
          books(wiring),
          row -> {
            if (!row.id(0).isEmpty()) {
              out.accept(row);
            }
          });
    }
  }

  /** The columns that are added for one of the result's book columns. */
  public List<ResultShape.Column> columnsFor(ResultShape.Column book) {
    return names.stream()
        .map(name -> new ResultShape.Column(book.name() + "_" + name, book.type()))
        .toList();
  }

  int titleColumns() {
    return names.size();
  }

  /** The join of a log's books with the lookup's rows, which hold the result's columns. */
  JoinMatches matches(Wiring wiring) {
    return JoinSides.matches(
        options, books(wiring), 1, 1 + rules.names().size(), names.size(), wiring);
  }

  /** Only counts how many of the books are in the lookup, for a result with no titles. */
  public void count(Books books, Wiring wiring) {
    if (isGiven()) {
      wiring.keep(books.asKeys().apply("Find books", matches(wiring).via(MatchTally.step())));
    }
  }

  public Descriptions descriptions(Wiring wiring) {
    List<String> fields =
        IntStream.range(0, describing.size())
            .mapToObj(i -> books(wiring).nameOf(firstDescribing() + i))
            .toList();
    SerializableBiConsumer<InputRow, Descriptions.Builder> describe = describingAs(fields).forFit();
    return wiring
        .splits(books(wiring))
        .apply(
            Descriptions.parse(
                GroupByUser.create().withParallelism(wiring.parallelism()),
                (split, books) -> split.readAgain(row -> describe.accept(row, books))));
  }

  public void review(Outcome outcome) {
    if (input == null) {
      return;
    }
    rules.warnings().forEach(outcome::warn);
    MatchTally.review(outcome, "book", ids, options.minMatchRate(), hasOwnRate);
  }
}
