package dev.alsoread.pipelines.internal.tables.detect;

import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.tables.Layout;
import dev.alsoread.pipelines.internal.tables.excel.WorkbookFile;
import dev.alsoread.pipelines.internal.tables.json.JsonMessage;
import dev.alsoread.pipelines.internal.tables.text.DelimitedFile;
import dev.alsoread.pipelines.internal.tables.text.ListRowsFile;
import dev.alsoread.transforms.steps.Refusal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Picks a log's user and book, and stops where another choice is as likely. */
record UserAndBook(Columns columns, Layout layout) {
  int[] pick(@Nullable String userColumn, @Nullable String bookColumn) {
    if (layout.lines() == Layout.Lines.BASKETS && !(columns.file() instanceof ListRowsFile)) {
      throw new BadCall(
          "--basketPerLine reads delimited text and workbooks, and " + place() + " is neither.");
    }
    if (columns.names().size() < 2) {
      throw columns.problem(
          place()
              + " has one column, and a log needs a user and a book. "
              + (columns.file() instanceof WorkbookFile
                  ? "Choose another sheet with " + layout.option("sheet")
                  : "If its rows have several fields, set " + layout.option("delimiter"))
              + ". If each line is a basket of books, give --basketPerLine.");
    }
    int width = columns.file().columns().size();
    int[] users = candidates(UsualNames.USER, userColumn);
    int[] books = candidates(UsualNames.BOOK, bookColumn);
    boolean isUserGuessed = userColumn == null && (!columns.hasHeader() || users.length == 0);
    boolean isBookGuessed = bookColumn == null && (!columns.hasHeader() || books.length == 0);
    boolean areOwn =
        IntStream.concat(Arrays.stream(users), Arrays.stream(books)).allMatch(i -> i < 2);
    // One settles the other, but not in a message, which may simply lack it.
    if (width == 2 && areOwn && !(columns.file() instanceof JsonMessage)) {
      users =
          books.length == 1 && userColumn == null && (bookColumn != null || users.length == 0)
              ? new int[] {1 - books[0]}
              : users;
      books = users.length == 1 && bookColumn == null ? new int[] {1 - users[0]} : books;
    }
    if (users.length != 1 || books.length != 1 || users[0] == books[0]) {
      throw columns.problem(
          "Cannot tell which columns of "
              + place()
              + " are the user and the book. Set --userColumn and --bookColumn"
              + (users.length == 0 && columns.file() instanceof DelimitedFile
                  ? ", or --basketPerLine if each line is a basket of books."
                  : "."));
    }
    if (isUserGuessed || isBookGuessed) {
      RowSample sample = RowSample.of(columns.file(), layout, users[0], books[0]);
      if (isUserGuessed && isBookGuessed) {
        refuseLists(sample);
      }
      if (isUserGuessed) {
        refuseDates(UsualNames.USER, users[0], sample);
      }
      if (isBookGuessed) {
        refuseDates(UsualNames.BOOK, books[0], sample);
      }
    }
    if (userColumn == null && width > 2) {
      refuseRivals(UsualNames.USER, users[0]);
    }
    if (bookColumn == null && width > 2) {
      refuseRivals(UsualNames.BOOK, books[0]);
    }
    return new int[] {users[0], books[0]};
  }

  private String place() {
    return columns.file().entry().location().toString();
  }

  private int[] candidates(UsualNames role, @Nullable String given) {
    if (given != null) {
      return new int[] {columns.find(role.noun() + "Column", given)};
    }
    if (!columns.hasHeader()) {
      return new int[] {role == UsualNames.USER ? 0 : 1};
    }
    int[] found = columns.usual(role);
    if (found.length < 2) {
      return found;
    }
    RowSample sample = RowSample.of(columns.file(), layout, found);
    boolean areCopies =
        !sample.values(found[0]).isEmpty()
            && Arrays.stream(found).mapToObj(sample::column).distinct().count() == 1;
    return areCopies ? new int[] {found[0]} : found;
  }

  private void refuseLists(RowSample sample) {
    if (ColumnSigns.areBaskets(sample)) {
      throw new BadCall(
          place()
              + " seems to have a basket of books on each line, and no user. Read it with"
              + " --basketPerLine. If its first columns are a user and a book, give --userColumn=1"
              + " --bookColumn=2.");
    }
    if (!layout.allowRaggedRows() && ColumnSigns.areRagged(sample)) {
      throw new Refusal(
          "The rows of "
              + place()
              + " differ in length. If each is a basket of books, give --basketPerLine, and if it"
              + " is a user and their books, --shelfPerLine. If only the first two fields count,"
              + " give --allowRaggedRows.");
    }
  }

  private void refuseDates(UsualNames role, int column, RowSample sample) {
    if (ColumnSigns.areDates(sample.values(column), columns.file().columns().size() > 2)) {
      throw columns.problem(
          "Column "
              + (column + 1)
              + " of "
              + place()
              + " seems to hold dates, not "
              + role.noun()
              + "s. Say where the "
              + role.noun()
              + " is with --"
              + role.noun()
              + "Column.");
    }
  }

  private void refuseRivals(UsualNames role, int chosen) {
    List<String> names = columns.names();
    if (ShopExport.of(names)
        .filter(export -> export.namesOf(role).contains(UsualNames.plain(names.get(chosen))))
        .isPresent()) {
      return; // Shopify's "Device ID", for one, is a till.
    }
    List<String> rivals =
        IntStream.range(0, columns.hasHeader() ? names.size() : 0)
            .filter(other -> other != chosen && isRival(role, chosen, other))
            .mapToObj(names::get)
            .toList();
    if (!rivals.isEmpty()) {
      throw columns.problem(
          "The "
              + role.noun()
              + " of "
              + place()
              + " could be in "
              + Words.quote(names.get(chosen))
              + " or in "
              + Words.quoteAll(rivals)
              + ". Say which with --"
              + role.noun()
              + "Column.");
    }
  }

  private boolean isRival(UsualNames role, int chosen, int other) {
    String name = columns.names().get(chosen);
    return switch (role.relation(columns.names().get(other))) {
      case NONE -> false;
      case RIVAL -> !isCopyOrEmpty(chosen, other);
      case PART -> isMostlyMissing(chosen, other);
      case LABEL -> !UsualNames.isPlainlyId(name) && !isLabel(name, chosen, other);
    };
  }

  private boolean isCopyOrEmpty(int chosen, int other) {
    RowSample sample = RowSample.of(columns.file(), layout, chosen, other);
    return !sample.rows().isEmpty()
        && (sample.values(other).isEmpty() || sample.column(other).equals(sample.column(chosen)));
  }

  /** As where few visitors log in, so that the session may be the only user that most rows have. */
  private boolean isMostlyMissing(int chosen, int other) {
    RowSample sample = RowSample.of(columns.file(), layout, chosen, other);
    return 2 * sample.values(chosen).size() < sample.values(other).size();
  }

  /** A column with many more names than ids, as "web" has many users, is not named by them. */
  private boolean isLabel(String name, int chosen, int other) {
    RowSample sample = RowSample.of(columns.file(), layout, chosen, other);
    if (sample.rows().isEmpty()) {
      return !UsualNames.isVague(name);
    }
    List<String> ids = sample.column(chosen);
    List<String> labels = sample.column(other);
    Map<String, String> firstLabel = new HashMap<>();
    int conflicts = 0;
    for (int row = 0; row < ids.size(); row++) {
      String label = labels.get(row);
      if (!ids.get(row).isEmpty() && !label.isEmpty()) {
        conflicts +=
            firstLabel.computeIfAbsent(ids.get(row), id -> label).equalsIgnoreCase(label) ? 0 : 1;
      }
    }
    return 4 * conflicts <= ids.size()
        || Set.copyOf(labels).size() <= Set.copyOf(ids).size()
        || ColumnSigns.areDates(sample.values(other), true);
  }
}
