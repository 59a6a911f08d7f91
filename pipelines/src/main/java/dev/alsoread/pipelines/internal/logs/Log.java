package dev.alsoread.pipelines.internal.logs;

import dev.alsoread.pipelines.internal.input.Input;
import dev.alsoread.pipelines.internal.input.InputRow;
import dev.alsoread.pipelines.internal.input.Picks;
import dev.alsoread.pipelines.internal.layout.Columns;
import dev.alsoread.pipelines.internal.layout.UsualNames;
import dev.alsoread.pipelines.internal.options.LogOptions;
import dev.alsoread.pipelines.internal.report.Outcome;
import dev.alsoread.pipelines.internal.values.Ids;
import dev.alsoread.pipelines.internal.values.Times;
import dev.alsoread.pipelines.internal.wiring.Inputs;
import dev.alsoread.pipelines.internal.wiring.Wiring;
import dev.alsoread.transforms.GroupByUser;
import dev.alsoread.transforms.Readings;
import dev.alsoread.transforms.Shelves;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** An input read as readings. */
public final class Log {
  private static final int USER = 0;
  private static final int BOOK = 1;
  private static final int TIME = 2;

  private final LogOptions options;
  private final Inputs inputs;
  private final Input input;
  private final @Nullable Times times;

  /** Which kinds of time a split had. */
  private static final class TimeKinds implements Serializable {
    boolean hasDate;
    boolean hasSmallNumber;
  }

  private Log(LogOptions options, Inputs inputs, Input input, @Nullable Times times) {
    this.options = options;
    this.inputs = inputs;
    this.input = input;
    this.times = times;
  }

  public static Log ofInput(LogOptions options, Inputs inputs) throws IOException {
    return ofInput(options, inputs, null);
  }

  public static Log ofInput(LogOptions options, Inputs inputs, @Nullable String timeColumn)
      throws IOException {
    if (options.shelfPerLine()) {
      inputs.refuse(
          "with --shelfPerLine",
          "userColumn",
          "bookColumn",
          "timeColumn",
          "where",
          "allowRaggedRows",
          "quoting",
          "escape");
    }
    List<String> asked =
        Stream.of(options.userColumn(), options.bookColumn(), timeColumn)
            .filter(Objects::nonNull)
            .toList();
    Log log =
        new Log(
            options,
            inputs,
            inputs.input(asked, false),
            timeColumn == null ? null : inputs.times());
    log.input.pick(
        Picks.rows(log.users(), log.books()),
        file -> {
          int[] ids = file.userAndBook(options.userColumn(), options.bookColumn());
          return timeColumn == null
              ? ids
              : new int[] {ids[USER], ids[BOOK], file.find("timeColumn", timeColumn)};
        });
    return log;
  }

  private Ids users() {
    return inputs.ids("user", options.userIds());
  }

  public Ids books() {
    return inputs.ids("book", options.bookIds());
  }

  public String option() {
    return input.option();
  }

  /** What this log's header calls the user or the book, if it has one. */
  private List<String> namesOf(int... ids) {
    return Arrays.stream(ids).mapToObj(input::nameOf).filter(Columns::isName).toList();
  }

  /**
   * The columns in which a side file's header names the user or the book: as this log does, or as
   * is usual.
   */
  private int[] namedIn(Columns side, int id) {
    List<String> asHere = namesOf(id).stream().filter(side::has).toList();
    return asHere.isEmpty()
        ? side.usual(id == USER ? UsualNames.USER : UsualNames.BOOK)
        : side.findAll("input", asHere);
  }

  /**
   * A further log. Where it names no user or book, this log's column options apply if it has such
   * columns.
   */
  public @Nullable Log sideLog(String option, @Nullable String spec) throws IOException {
    if (spec == null) {
      return null;
    }
    Input side =
        inputs.side(
            option,
            spec,
            true,
            namesOf(USER, BOOK),
            file ->
                file.names().size() > 1
                    && namedIn(file, USER).length + namedIn(file, BOOK).length > 0);
    return new Log(
        options, inputs, side.pick(Picks.rows(users(), books()), this::userAndBookOf), null);
  }

  private int[] userAndBookOf(Columns side) {
    int[] users = namedIn(side, USER);
    int[] books = namedIn(side, BOOK);
    if (users.length == 1 && books.length == 1 && users[0] != books[0]) {
      return new int[] {users[0], books[0]};
    }
    boolean isSettled = side.names().size() == 2 && users.length + books.length == 1;
    if (isSettled) {
      int user = users.length == 1 ? users[0] : 1 - books[0];
      return new int[] {user, 1 - user};
    }
    return Stream.of(options.userColumn(), options.bookColumn())
            .filter(Objects::nonNull)
            .allMatch(side::has)
        ? side.userAndBook(options.userColumn(), options.bookColumn())
        : side.userAndBook(null, null);
  }

  public @Nullable IdList userList(String option, @Nullable String spec) throws IOException {
    return spec == null ? null : list(option, spec, USER, users());
  }

  public @Nullable IdList bookList(String option, @Nullable String spec) throws IOException {
    return spec == null ? null : list(option, spec, BOOK, books());
  }

  private IdList list(String option, String spec, int id, Ids ids) throws IOException {
    return IdList.open(option, spec, ids, namesOf(id), file -> namedIn(file, id), inputs);
  }

  /** The rows that pass {@code --where}, grouped by user. */
  public Shelves shelves(Wiring wiring) {
    return group(wiring, false);
  }

  /** The same, where a row that {@code --where} drops still makes its book the user's own. */
  public Shelves shelvesWithUncounted(Wiring wiring) {
    return group(wiring, true);
  }

  private Shelves group(Wiring wiring, boolean keepsFiltered) {
    Times times = this.times;
    return wiring
        .splits(input)
        .apply(
            "Read " + option(),
            Readings.parse(
                (split, readings) -> {
                  TimeKinds kinds = new TimeKinds();
                  split.read(adding(readings, times, kinds, keepsFiltered), kinds);
                }))
        .apply("Group " + option(), GroupByUser.create().withParallelism(wiring.parallelism()));
  }

  private static Consumer<InputRow> adding(
      Readings.Builder readings, @Nullable Times times, TimeKinds kinds, boolean keepsFiltered) {
    return row -> {
      if (row.id(USER).isEmpty()) {
        row.rejectAnonymous();
      } else if (row.id(BOOK).isEmpty()) {
        row.reject("no book");
      } else if ((keepsFiltered || !row.isFiltered())
          && (times == null || addTime(row, times, kinds, readings))) {
        (row.isFiltered() ? readings.uncounted() : readings).add(row.id(USER), row.id(BOOK));
      }
    };
  }

  /** False if the row is bad for lack of a time. */
  private static boolean addTime(
      InputRow row, Times times, TimeKinds kinds, Readings.Builder readings) {
    String text = row.trimmed(TIME);
    double time = times.seconds(text);
    if (Double.isNaN(time) && !row.isFiltered()) {
      row.reject(times.explain(text, "--timeColumn"));
      return false;
    }
    if (!row.isFiltered()) {
      kinds.hasSmallNumber |= time < Times.LEAST_EPOCH && times.isSmallNumber(text);
      kinds.hasDate = kinds.hasDate || !NumberUtils.isCreatable(text);
    }
    readings.at(time);
    return true;
  }

  public void reviewTimes(Outcome outcome) {
    List<TimeKinds> kinds = outcome.account(option()).ledger().all(TimeKinds.class);
    if (kinds.stream().anyMatch(split -> split.hasDate)
        && kinds.stream().anyMatch(split -> split.hasSmallNumber)) {
      outcome.warn(
          "--timeColumn has " + Times.SMALL_NUMBER.what() + ". " + Times.SMALL_NUMBER.advice());
    }
  }
}
