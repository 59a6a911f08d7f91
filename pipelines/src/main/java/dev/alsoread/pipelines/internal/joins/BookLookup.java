package dev.alsoread.pipelines.internal.joins;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.alsoread.pipelines.internal.encoding.ResultShape;
import dev.alsoread.pipelines.internal.input.Input;
import dev.alsoread.pipelines.internal.input.Picks;
import dev.alsoread.pipelines.internal.layout.Columns;
import dev.alsoread.pipelines.internal.layout.UsualNames;
import dev.alsoread.pipelines.internal.options.DescribeOptions;
import dev.alsoread.pipelines.internal.options.LookupOptions;
import dev.alsoread.pipelines.internal.options.Option;
import dev.alsoread.pipelines.internal.report.Outcome;
import dev.alsoread.pipelines.internal.values.Ids;
import dev.alsoread.pipelines.internal.values.Nulls;
import dev.alsoread.pipelines.internal.wiring.Inputs;
import dev.alsoread.pipelines.internal.wiring.Wiring;
import dev.alsoread.transforms.Books;
import dev.alsoread.transforms.Descriptions;
import dev.alsoread.transforms.GroupByUser;
import dev.alsoread.transforms.JoinMatches;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code --lookup} as a table of books. Its picked columns are the key, those that the result
 * takes, and those that describe.
 */
public final class BookLookup {
  private static final Pattern PROSE =
      Pattern.compile(".*(title|titel|titre|titulo|título|titolo|description|summary|abstract).*");

  private final LookupOptions options;
  private final Ids ids;
  private final @Nullable Input input;
  private final List<String> names;
  private final List<String> describing;

  /** Without {@code hasTitles}, the result has no book to give a title to. */
  public BookLookup(LookupOptions options, Ids ids, Inputs inputs, boolean hasTitles)
      throws IOException {
    this.options = options;
    this.ids = ids;
    describing =
        options instanceof DescribeOptions words ? Inputs.list(words.describeBy()) : List.of();
    if (describing.isEmpty()) {
      inputs.refuse("without --describeBy", "wordsAt");
    }
    String spec = options.lookup();
    if (spec == null) {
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
      return;
    }
    String key = requireNonNullElse(options.lookupKey(), "1");
    boolean isDefault = options.lookupColumns() == null;
    List<String> asked =
        !hasTitles ? List.of() : Inputs.list(requireNonNullElse(options.lookupColumns(), "title"));
    input =
        inputs.lookup(
            options,
            spec,
            Stream.of(List.of(key), asked, describing).flatMap(List::stream).toList(),
            false);
    Columns first = input.columns();
    List<String> wanted =
        isDefault && !describing.isEmpty() && !first.hasTitle() ? List.of() : asked;
    names =
        isDefault
            ? wanted
            : Arrays.stream(first.findAll("lookupColumns", wanted))
                .mapToObj(first.names()::get)
                .toList();
    input.pick(
        Picks.keys(List.of(ids), options.lookupKeySplit()),
        file ->
            Stream.of(
                    new int[] {
                      options.lookupKey() == null && file.hasHeader()
                          ? file.placeOf(first.names().get(0))
                          : file.find("lookupKey", key)
                    },
                    isDefault && !wanted.isEmpty()
                        ? new int[] {file.title()}
                        : file.findAll("lookupColumns", wanted),
                    file.findAll("describeBy", describing))
                .flatMapToInt(Arrays::stream)
                .toArray());
  }

  public boolean isGiven() {
    return input != null;
  }

  public boolean describes() {
    return !describing.isEmpty();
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
    return JoinSides.matches(options, requireNonNull(input), 1, names.size(), wiring);
  }

  /** Only counts how many of the books are in the lookup, for a result with no titles. */
  public void count(Books books, Wiring wiring) {
    if (isGiven()) {
      wiring.keep(books.asKeys().apply("Find books", matches(wiring).via(MatchTally.step())));
    }
  }

  public Descriptions descriptions(Wiring wiring) {
    int first = 1 + names.size();
    List<String> fields =
        IntStream.range(0, describing.size())
            .mapToObj(i -> requireNonNull(input).nameOf(first + i))
            .toList();
    List<Boolean> areProse =
        fields.stream()
            .map(
                field ->
                    UsualNames.isTitle(field) || PROSE.matcher(UsualNames.plain(field)).matches())
            .toList();
    String separators = ((DescribeOptions) options).wordsAt();
    return wiring
        .splits(requireNonNull(input))
        .apply(
            Descriptions.parse(
                GroupByUser.create().withParallelism(wiring.parallelism()),
                (split, books) ->
                    split.readAgain(
                        row -> {
                          for (int i = 0; i < fields.size() && !row.id(0).isEmpty(); i++) {
                            String text = row.trimmed(first + i);
                            books.of(row.id(0).toString());
                            if (Nulls.mayBeNull(text)) {
                              continue;
                            }
                            if (areProse.get(i)) {
                              books.words(fields.get(i), text);
                            } else {
                              books.values(fields.get(i), text, separators);
                            }
                          }
                        })));
  }

  public void review(Outcome outcome) {
    if (isGiven()) {
      MatchTally.review(outcome, "book", ids, options.minMatchRate());
    }
  }
}
