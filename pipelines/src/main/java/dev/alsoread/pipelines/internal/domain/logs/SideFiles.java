package dev.alsoread.pipelines.internal.domain.logs;

import dev.alsoread.pipelines.internal.domain.Inputs;
import dev.alsoread.pipelines.internal.options.LogOptions;
import dev.alsoread.pipelines.internal.tables.detect.Columns;
import dev.alsoread.pipelines.internal.tables.detect.UsualNames;
import dev.alsoread.pipelines.internal.tables.read.Input;
import dev.alsoread.pipelines.internal.tables.read.Picks;
import dev.alsoread.pipelines.internal.tables.values.Ids;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Opens the files that go with a log, and finds their users and books by that log's columns. */
record SideFiles(LogOptions options, Inputs inputs, Input input, UserColumns user) {
  private static final int USER = RowReadings.USER;
  private static final int BOOK = RowReadings.BOOK;

  Ids users() {
    Ids ids = inputs.ids("user", options.userIds());
    return options.nulls() == null && input.columns().hasGuestZero()
        ? new Ids(ids.noun(), ids.form(), ids.nulls().and("0"))
        : ids;
  }

  Ids books() {
    return inputs.ids("book", options.bookIds());
  }

  IdList list(String option, String spec, int id) throws IOException {
    return IdList.open(
        option,
        spec,
        id == USER ? users() : books(),
        namesOf(id),
        file -> namedIn(file, id),
        inputs);
  }

  Input openLog(String option, String spec) throws IOException {
    return inputs.side(
        option,
        spec,
        true,
        namesOf(USER, BOOK),
        file ->
            file.names().size() > 1 && namedIn(file, USER).length + namedIn(file, BOOK).length > 0);
  }

  /** Picks the columns of a further log, and returns those of its user. */
  UserColumns pick(Input side, EventColumns events) {
    UserColumns parts = new UserColumns(user.first(), user.othersIn(side));
    side.pick(
        Picks.rows(users(), books()),
        file ->
            Stream.of(
                    userAndBookOf(file),
                    events.findIn(file),
                    file.findAll("userColumn", parts.others()))
                .flatMapToInt(Arrays::stream)
                .toArray());
    return parts;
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
    return Stream.of(user.first(), options.bookColumn())
            .filter(Objects::nonNull)
            .allMatch(side::has)
        ? side.userAndBook(user.first(), options.bookColumn())
        : side.userAndBook(null, null);
  }

  /** What the log's header calls the user or the book, if it has one. */
  private List<String> namesOf(int... ids) {
    return Arrays.stream(ids).mapToObj(input::nameOf).filter(Columns::isName).toList();
  }

  /**
   * The columns in which a side file's header names the user or the book: as the log does, or as is
   * usual.
   */
  private int[] namedIn(Columns side, int id) {
    List<String> asHere = namesOf(id).stream().filter(side::has).toList();
    return asHere.isEmpty()
        ? side.usual(id == USER ? UsualNames.USER : UsualNames.BOOK)
        : side.findAll("input", asHere);
  }
}
