package dev.alsoread.pipelines.internal.domain.logs;

import static java.util.Objects.requireNonNullElse;

import dev.alsoread.pipelines.internal.domain.Inputs;
import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.options.EventOptions;
import dev.alsoread.pipelines.internal.options.GroupOptions;
import dev.alsoread.pipelines.internal.options.HalfLifeOptions;
import dev.alsoread.pipelines.internal.options.LogOptions;
import dev.alsoread.pipelines.internal.places.staging.Staging;
import dev.alsoread.pipelines.internal.tables.detect.MessageSource;
import dev.alsoread.pipelines.internal.tables.detect.Source;
import dev.alsoread.pipelines.internal.tables.read.Input;
import dev.alsoread.pipelines.internal.tables.read.Picks;
import dev.alsoread.pipelines.internal.tables.read.UserFilter;
import dev.alsoread.pipelines.internal.tables.values.Condition;
import dev.alsoread.pipelines.internal.tables.values.IdForm;
import dev.alsoread.pipelines.internal.tables.values.Ids;
import dev.alsoread.pipelines.internal.tables.values.Numbers;
import dev.alsoread.pipelines.internal.tables.values.TimeReader;
import dev.alsoread.transforms.Readings;
import dev.alsoread.transforms.Shelves;
import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An input read as readings. */
public final class Log implements BookSource {
  private static final int USER = RowReadings.USER;
  private static final int BOOK = RowReadings.BOOK;

  private final LogOptions options;
  private final Inputs inputs;
  private final Input input;
  private final EventColumns events;

  private final UserColumns user;
  private final SideFiles sides;
  private final LeftOutUsers leftOut;

  private Log(
      SideFiles sides, Input input, EventColumns events, UserColumns user, LeftOutUsers leftOut) {
    options = sides.options();
    inputs = sides.inputs();
    this.sides = sides;
    this.input = input;
    this.events = events;
    this.user = user;
    this.leftOut = leftOut;
  }

  public static Log ofInput(LogOptions options, Inputs inputs) throws IOException {
    return ofInput(options, inputs, EventColumns.of(options, null), Set.of());
  }

  /**
   * The columns that are {@code sought} are found by a usual name, unless an option says otherwise.
   */
  public static Log ofInput(
      LogOptions options, Inputs inputs, EventColumns events, Set<EventColumns.Role> sought)
      throws IOException {
    return of(inputs.source("input", options.input()), options, inputs, events, null, sought);
  }

  /** A stream of messages, which must have the keys that the options name. */
  public static Log ofMessages(LogOptions options, Inputs inputs, EventColumns events)
      throws IOException {
    for (Condition test : inputs.conditions()) {
      if (test.mayBeList()) { // A stream never ends, so it cannot show that no row has the value.
        throw new BadCall(test.explainList());
      }
    }
    List<String> keys =
        Stream.of(
                Inputs.list(requireNonNullElse(options.userColumn(), "user")),
                List.of(requireNonNullElse(options.bookColumn(), "book")),
                List.copyOf(events.columns().values()),
                inputs.conditions().stream().map(Condition::column).toList())
            .flatMap(List::stream)
            .toList();
    return of(new MessageSource("input", options.input(), keys), options, inputs, events, null);
  }

  /** A log that is read by the same options as any {@code earlier} one. */
  public static Log of(
      Source source, LogOptions options, Inputs inputs, EventColumns events, @Nullable Log earlier)
      throws IOException {
    return of(source, options, inputs, events, earlier, Set.of());
  }

  private static Log of(
      Source source,
      LogOptions options,
      Inputs inputs,
      EventColumns events,
      @Nullable Log earlier,
      Set<EventColumns.Role> sought)
      throws IOException {
    if (options.basketPerLine()) {
      // A line's number means nothing in another file.
      inputs.refuse("with --basketPerLine", "shelfPerLine", "withoutUsers", "test", "exclude");
    }
    if (options.shelfPerLine() || options.basketPerLine()) {
      inputs.refuse(
          options.basketPerLine() ? "with --basketPerLine" : "with --shelfPerLine",
          "userColumn",
          "bookColumn",
          "timeColumn",
          "kindColumn",
          "orderColumn",
          "quantityColumn",
          "where",
          "allowRaggedRows");
    }
    List<String> asked = new ArrayList<>(Inputs.list(options.userColumn()));
    Stream.ofNullable(options.bookColumn()).forEach(asked::add);
    asked.addAll(events.required());
    Input input = inputs.filtered(source, asked, false, events.kind());
    String fittedTime = events.named().contains(EventColumns.Role.TIME) ? null : events.time();
    if (fittedTime != null && !input.isEmpty() && !input.columns().has(fittedTime)) {
      throw new BadCall(
          "--model was fitted with the times in "
              + Words.quote(fittedTime)
              + ", and --"
              + input.option()
              + " has no such column. Name its own with --timeColumn, or give --timeColumn= to do"
              + " without times.");
    }
    UserColumns user = UserColumns.of(options.userColumn(), input.columns());
    if (!sought.isEmpty() || !events.columns().isEmpty()) {
      events =
          events.in(input.columns(), sought, user.idsIn(input.columns(), options.bookColumn()));
    }
    if (options instanceof GroupOptions groups
        && groups.per() != null
        && input.columns().has(groups.per())) {
      events = events.with(EventColumns.Role.GROUP, groups.per());
    }
    SideFiles sides = new SideFiles(options, inputs, input, user);
    input.pick(
        Picks.rows(sides.users(), sides.books()),
        new LogColumns(user, options.bookColumn(), events));
    String without = options.withoutUsers();
    IdList forgotten =
        earlier != null
            ? earlier.leftOut.forgotten()
            : without == null ? null : sides.list("withoutUsers", without, USER);
    List<List<Condition>> tests =
        Arrays.stream(user.picked(input))
            .mapToObj(
                part -> input.conditionsOn(part).stream().filter(Condition::suitsIds).toList())
            .toList();
    return new Log(
        sides, input, events, user, new LeftOutUsers(forgotten, tests, sides.users().form()));
  }

  /** Who is left out of this log and its side files, once {@code --withoutUsers} can be read. */
  private record LeftOutUsers(
      @Nullable IdList forgotten, List<List<Condition>> tests, IdForm form) {
    UserFilter read(Wiring wiring) {
      return new UserFilter(forgottenIds(wiring), tests, form);
    }

    List<String> forgottenIds(Wiring wiring) {
      return forgotten == null ? List.of() : forgotten.read(wiring);
    }
  }

  @Override
  public Ids books() {
    return sides.books();
  }

  @Override
  public boolean hasGroups() {
    return events.has(EventColumns.Role.GROUP);
  }

  public String option() {
    return input.option();
  }

  @Override
  public String bookColumn() {
    return input.nameOf(BOOK);
  }

  /** A stream has none. */
  @Override
  public Set<String> firstBooks(int rows, Staging staging) {
    Set<String> books = new HashSet<>();
    if (!(input.source() instanceof MessageSource)) {
      input.sample(rows, staging, row -> books.add(row.id(BOOK).toString()));
    }
    books.remove("");
    return books;
  }

  /**
   * A further log. Where it names no user or book, this log's column options apply if it has such
   * columns.
   */
  public @Nullable Log sideLog(String option, @Nullable String spec) throws IOException {
    return spec == null ? null : side(sides.openLog(option, spec), EventColumns.NONE);
  }

  private Log side(Input side, EventColumns columns) {
    return new Log(sides, side, columns, sides.pick(side, columns), leftOut);
  }

  /** The same for a test. If it has this log's column of kinds, only its targets are read. */
  public Log testLog(String spec, boolean needsTimes) throws IOException {
    Input test = sides.openLog("test", spec);
    if (test.isEmpty()) {
      return side(test, EventColumns.NONE);
    }
    String kind =
        events.kind() == null ? null : input.nameOf(events.placeOf(EventColumns.Role.KIND));
    return side(test, events.ofTest(test.columns(), needsTimes, kind));
  }

  /** A log of what was read before, with these columns. */
  public Log history(String spec, EventColumns columns) throws IOException {
    return of(inputs.source("history", spec), options, inputs, columns, this);
  }

  /**
   * The options that would make use of its usual columns of orders and quantities, if they are
   * idle.
   */
  public List<String> idleColumns() {
    int[] ids = user.idsIn(input.columns(), options.bookColumn());
    return Stream.of(EventColumns.Role.ORDER, EventColumns.Role.QUANTITY)
        .filter(role -> !events.has(role) && !events.named().contains(role))
        .flatMap(
            role ->
                events
                    .usual(role, input.columns(), ids)
                    .map(name -> "--" + role.option + "=" + Words.quote(name))
                    .stream())
        .toList();
  }

  public @Nullable IdList userList(String option, @Nullable String spec) throws IOException {
    return spec == null
        ? null
        : sides.list(option, spec, USER).keeping(wiring -> leftOut.read(wiring).keeps());
  }

  @Override
  public @Nullable IdList bookList(String option, @Nullable String spec) throws IOException {
    return spec == null ? null : sides.list(option, spec, BOOK);
  }

  /** The ids of {@code --withoutUsers}. */
  public List<String> forgottenUsers(Wiring wiring) {
    return leftOut.forgottenIds(wiring);
  }

  public boolean fitsIn(long bytes) {
    return input.fitsIn(bytes);
  }

  /** The rows that pass {@code --where}, grouped by user. */
  public Shelves shelves(Wiring wiring) {
    return reader(wiring, false).shelves();
  }

  /** The same, where a row that {@code --where} drops still makes its book the user's own. */
  public Shelves shelvesWithUncounted(Wiring wiring) {
    return reader(wiring, true).shelves();
  }

  /** The same before they are grouped. */
  public Readings readings(Wiring wiring) {
    return reader(wiring, true).readings();
  }

  /** Reads the same in this process, in order. */
  public void read(Wiring wiring, Readings.Builder readings) {
    reader(wiring, true).read(readings);
  }

  /** Reads the log only to refuse it if it is misread, for a run that publishes as it goes. */
  public void check(Wiring wiring) {
    read(wiring, Readings.builder(batch -> {}));
    try {
      Optional<String> fault = LogFaults.find(input.account(wiring.staging()), inputs.times());
      if (fault.isPresent()) {
        throw new Refusal(fault.get());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What reads the same from a stream. */
  public MessageReadings messages(Wiring wiring) {
    RowReadings rows = rows(wiring, true);
    input.judgeByOrder(events.has(EventColumns.Role.ORDER) ? 1 : 0);
    LogColumns columns = new LogColumns(user, options.bookColumn(), events);
    return new MessageReadings(input.messages(columns, wiring.staging()), rows);
  }

  private LogReader reader(Wiring wiring, boolean keepsFiltered) {
    return new LogReader(input, rows(wiring, keepsFiltered), wiring);
  }

  private RowReadings rows(Wiring wiring, boolean keepsFiltered) {
    int[] userColumns = user.picked(input);
    input.leaveOut(leftOut.read(wiring), userColumns);
    return new RowReadings(
        events,
        inputs.times(),
        input.source() instanceof MessageSource,
        needsDates(),
        option().equals("test") || hasGroups() ? events.targets() : List.of(),
        keepsFiltered,
        // The other pipelines name the users of a book.
        options instanceof EventOptions,
        options.nulls() == null && !option().equals("exclude"),
        userColumns);
  }

  /** Whether a half-life is a real length of time, and not a few of the log's own units. */
  private boolean needsDates() {
    String halfLife = options instanceof HalfLifeOptions lately ? lately.halfLife() : null;
    BigDecimal number = halfLife == null ? null : Numbers.parse(halfLife);
    return halfLife != null && (number == null || number.doubleValue() > TimeReader.GREATEST_DAY);
  }

  public EventColumns events() {
    return events;
  }
}
