package dev.alsoread.pipelines.internal.domain;

import static java.util.Objects.requireNonNullElse;

import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.options.Given;
import dev.alsoread.pipelines.internal.options.InputOptions;
import dev.alsoread.pipelines.internal.options.LogOptions;
import dev.alsoread.pipelines.internal.options.LookupOptions;
import dev.alsoread.pipelines.internal.places.Connectors;
import dev.alsoread.pipelines.internal.places.files.Location;
import dev.alsoread.pipelines.internal.places.staging.Staging;
import dev.alsoread.pipelines.internal.tables.Layout;
import dev.alsoread.pipelines.internal.tables.detect.Columns;
import dev.alsoread.pipelines.internal.tables.detect.Source;
import dev.alsoread.pipelines.internal.tables.detect.UsualNames;
import dev.alsoread.pipelines.internal.tables.read.Filter;
import dev.alsoread.pipelines.internal.tables.read.Input;
import dev.alsoread.pipelines.internal.tables.values.Condition;
import dev.alsoread.pipelines.internal.tables.values.IdForm;
import dev.alsoread.pipelines.internal.tables.values.Ids;
import dev.alsoread.pipelines.internal.tables.values.Nulls;
import dev.alsoread.pipelines.internal.tables.values.Times;
import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Opens a job's inputs as the options describe them, and remembers which it opened. */
public final class Inputs {
  private final InputOptions options;
  private final Given given;
  private final Times times;
  private final Nulls nulls;
  private final List<Input> opened = new ArrayList<>();
  private final List<Source> others = new ArrayList<>();
  private final List<Consumer<Staging>> choices = new ArrayList<>();

  public Inputs(InputOptions options, Given given) {
    this.options = options;
    this.given = given;
    times = new Times(options.timeFormat());
    nulls =
        options.nulls() == null
            ? Nulls.USUAL
            : new Nulls(
                list(options.nulls()).stream().filter(word -> !word.isEmpty()).toList(), true);
  }

  /** The main input, and then the others. */
  public List<Input> all() {
    return opened;
  }

  /** Has a choice that needs some of the rows made once they can be read. */
  public void whenFetched(Consumer<Staging> choice) {
    choices.add(choice);
  }

  /** Makes all inputs readable, and settles their columns. */
  public void fetch(Staging staging) throws IOException {
    for (Input input : opened) {
      input.fetch(staging);
    }
    choices.forEach(choice -> choice.accept(staging));
  }

  /** Notes files that are read, but are no table. */
  public void watch(Source files) {
    others.add(files);
  }

  /** All that is read, which must not change during the run, nor be written to. */
  public List<Source> sources() {
    return Stream.concat(opened.stream().map(Input::source), others.stream()).toList();
  }

  public Given given() {
    return given;
  }

  public boolean isGiven(String option) {
    return given.has(option);
  }

  public Times times() {
    return times;
  }

  /** The ids of users, books or keys, whose form is as an option gives it. */
  public Ids ids(String noun, String form) {
    return new Ids(
        noun,
        IdForm.valueOf(form.toUpperCase(Locale.ROOT)),
        switch (noun) {
          case "user" -> nulls.ofUsers();
          case "key" -> nulls.ofKeys();
          default -> nulls;
        });
  }

  /** As {@link Given#assume}. */
  public void assume(String name, Object value) {
    given.assume(name, value);
  }

  /** Refuses options that would have no effect, for a reason such as "without --lookup". */
  public void refuse(String reason, String... names) {
    given.refuse(reason, names);
  }

  /** As {@link Given#prefer}. */
  public void prefer(String name, String... others) {
    given.prefer(name, others);
  }

  private Layout layout(@Nullable String sheet) {
    return new Layout(
        "",
        options.delimiter(),
        options.header(),
        options.skipLines(),
        options.encoding(),
        options.quoting(),
        options.allowRaggedRows(),
        options.escape(),
        sheet,
        options instanceof LogOptions log ? lines(log) : Layout.Lines.ROWS);
  }

  private static Layout.Lines lines(LogOptions log) {
    if (log.basketPerLine()) {
      return Layout.Lines.BASKETS;
    }
    return log.shelfPerLine() ? Layout.Lines.SHELVES : Layout.Lines.ROWS;
  }

  /**
   * The main input, filtered by {@code --where}. A column among {@code asked} that is a name
   * implies a header.
   *
   * @param isCarried whether every column will be kept
   */
  public Input input(List<String> asked, boolean isCarried) throws IOException {
    return filtered(source("input", options.input()), asked, isCarried, null);
  }

  /** What an option names by a path or by a URL. */
  public Source source(String option, String spec) throws IOException {
    return Connectors.source(option, spec, given);
  }

  /** The tests of {@code --where}. */
  public List<Condition> conditions() {
    return requireNonNullElse(options.where(), List.<String>of()).stream()
        .map(test -> Condition.parse("where", test, times))
        .toList();
  }

  /** Keeps every row, and knows the words for a missing value. */
  public Filter unfiltered() {
    return new Filter(List.of(), nulls.withoutNumbers(), null);
  }

  /** Opens a source as the main input is opened. */
  public Input filtered(
      Source source, List<String> asked, boolean isCarried, @Nullable String kindColumn)
      throws IOException {
    Filter filter = new Filter(conditions(), nulls.withoutNumbers(), kindColumn);
    Input input =
        open(
            source,
            layout(options.sheet()),
            Stream.concat(asked.stream(), filter.columns().stream()).toList(),
            isCarried,
            filter);
    if (input.isEmpty()) {
      throw input.noRows();
    }
    return input;
  }

  public Input lookup(LookupOptions lookup, String spec, List<String> asked, boolean isCarried)
      throws IOException {
    Layout layout =
        new Layout(
            "lookup",
            lookup.lookupDelimiter(),
            lookup.lookupHeader(),
            lookup.lookupSkipLines(),
            lookup.lookupEncoding(),
            lookup.lookupQuoting(),
            lookup.lookupAllowRaggedRows(),
            lookup.lookupEscape(),
            lookup.lookupSheet(),
            Layout.Lines.ROWS);
    return open(source("lookup", spec), layout, asked, isCarried, unfiltered());
  }

  /** The opened log that {@code --lookup} names too, unless it is given another table or sheet. */
  public Optional<Input> logAt(String spec) throws IOException {
    if (!isAsInput("lookupTable", "table")
        || !isAsInput("lookupQuery", "query")
        || !isAsInput("lookupSheet", "sheet")
        || layout(null).lines() != Layout.Lines.ROWS) {
      return Optional.empty();
    }
    for (Input log : opened) {
      if (log.option().matches("input|history") && isAt(log, spec)) {
        return options.sheet() != null && !isGiven("lookupSheet") && startsWithCatalogue(log, spec)
            ? Optional.empty()
            : Optional.of(log);
      }
    }
    return Optional.empty();
  }

  private boolean isAsInput(String own, String inputs) {
    return !isGiven(own) || (isGiven(inputs) && given.text(own).equals(given.text(inputs)));
  }

  private boolean isAt(Input log, String spec) throws IOException {
    List<Location> places = log.source().locations();
    return spec.equals(given.text(log.option()))
        || (!spec.startsWith("jdbc:")
            && !places.isEmpty()
            && places.equals(Connectors.atPath("lookup", spec).locations()));
  }

  /** Whether the workbook's first sheet is a table of books, and not the log's. */
  private boolean startsWithCatalogue(Input log, String spec) throws IOException {
    return attempt(
            Connectors.atPath("lookup", spec),
            Layout.DEFAULT,
            top -> false,
            first ->
                !first.names().equals(log.columns().names())
                    && (first.hasTitle()
                        || first.usual(UsualNames.BOOK).length > 0
                        || (isGiven("lookupKey") && first.has(given.text("lookupKey")))))
        .isPresent();
  }

  /** Gives the lookup the input's layout, where it has none of its own. */
  public void shareLayout() {
    for (String name :
        List.of(
            "table",
            "query",
            "delimiter",
            "header",
            "skipLines",
            "encoding",
            "quoting",
            "allowRaggedRows",
            "escape",
            "sheet")) {
      given.share(name, "lookup" + StringUtils.capitalize(name));
    }
  }

  /** A file that alsoread wrote, so that no layout option applies. */
  public Input saved(String option, String spec, List<String> asked) throws IOException {
    return open(Connectors.atPath(option, spec), Layout.DEFAULT, asked, false, Filter.NONE);
  }

  private Input open(
      Source source, Layout layout, List<String> asked, boolean isCarried, Filter filter)
      throws IOException {
    boolean byName = source.needHeader(asked);
    return keep(new Input(source, layout, source.probe(layout, top -> byName, isCarried), filter));
  }

  /**
   * A side file, read by its own header if it has one that {@code suits}: as a result of alsoread,
   * as the input is laid out, or as it looks. Otherwise a log is laid out as the input is, and a
   * list has an id on each line.
   *
   * @param names the input's names for the user and the book
   */
  public Input side(
      String option, String spec, boolean isLog, List<String> names, Predicate<Columns> suits)
      throws IOException {
    Source source = Connectors.atPath(option, spec);
    Predicate<List<String>> isHeader =
        top ->
            top.stream()
                .anyMatch(cell -> names.stream().anyMatch(name -> Columns.isSame(name, cell)));
    Optional<Input> own =
        attempt(source, Layout.DEFAULT, isHeader, suits.and(file -> file.file().isOwnResult()))
            .or(() -> attempt(source, layout(null), isHeader, suits))
            .or(
                () ->
                    attempt(
                        source,
                        Layout.plain(options.encoding(), Layout.Lines.ROWS),
                        isHeader,
                        suits));
    if (own.isPresent()) {
      return keep(own.get());
    }
    Layout layout = isLog ? layout(null) : Layout.plain(options.encoding(), Layout.Lines.IDS);
    return keep(new Input(source, layout, source.probe(layout, isHeader, false), Filter.NONE));
  }

  private static Optional<Input> attempt(
      Source source, Layout layout, Predicate<List<String>> isHeader, Predicate<Columns> suits) {
    try {
      List<Columns> files = source.probe(layout, isHeader, false);
      return !files.isEmpty()
              && files.stream().allMatch(file -> file.hasHeader() && suits.test(file))
          ? Optional.of(new Input(source, layout, files, Filter.NONE))
          : Optional.empty();
    } catch (BadCall | Refusal | IOException notSoLaidOut) {
      return Optional.empty();
    }
  }

  private Input keep(Input input) {
    opened.add(input);
    return input;
  }

  /** The parts of a value such as "isbn, branch". */
  public static List<String> list(@Nullable String value) {
    return value == null
        ? List.of()
        : Arrays.stream(value.split(",", -1)).map(String::strip).toList();
  }
}
