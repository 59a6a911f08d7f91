package dev.alsoread.pipelines.internal.layout;

import dev.alsoread.pipelines.internal.formats.Layout;
import dev.alsoread.pipelines.internal.formats.TableFile;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.messages.Words;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns of one file, and the ways in which options name them. */
public final class Columns {
  private final TableFile file;
  private final Layout layout;

  public Columns(TableFile file, Layout layout) {
    this.file = file;
    this.layout = layout;
  }

  /** Whether an option's value names a column rather than numbers it. */
  public static boolean isName(String column) {
    return !column.matches("c?\\d{1,9}");
  }

  public List<String> names() {
    return file.columns();
  }

  public boolean hasHeader() {
    return file.hasHeader();
  }

  /** The column with this 1-based number, this name, or this name but for case and punctuation. */
  public int find(String option, String column) {
    if (column.matches("\\d{1,9}")
        && Integer.parseInt(column) >= 1
        && Integer.parseInt(column) <= names().size()) {
      return Integer.parseInt(column) - 1;
    }
    int[] found = matching(name -> name.equals(column));
    if (found.length == 0) {
      found = matching(name -> UsualNames.plain(name).equals(UsualNames.plain(column)));
    }
    if (found.length != 1) {
      throw problem(
          "--"
              + option
              + ": "
              + file.entry().location()
              + (found.length == 0
                  ? " has no column "
                      + Words.quote(column)
                      + "."
                      + Words.suggestion(column, "", names())
                  : " has several columns named " + Words.quote(column) + "; give a number."));
    }
    return found[0];
  }

  /** Whether {@link #find} would find the column. */
  public boolean has(String column) {
    return column.matches("\\d{1,9}")
        ? Integer.parseInt(column) <= names().size()
        : matching(name -> UsualNames.plain(name).equals(UsualNames.plain(column))).length > 0;
  }

  /** The column with exactly this name, which another file of the same input has. */
  public int placeOf(String name) {
    if (!names().contains(name)) {
      throw problem(
          file.entry().location()
              + " has no column "
              + Words.quote(name)
              + ", as the files before it have.");
    }
    return names().indexOf(name);
  }

  public int[] findAll(String option, List<String> columns) {
    return columns.stream().mapToInt(column -> find(option, column)).toArray();
  }

  private int[] matching(Predicate<String> test) {
    return IntStream.range(0, names().size()).filter(i -> test.test(names().get(i))).toArray();
  }

  /** The user's column and the book's. */
  public int[] userAndBook(@Nullable String userColumn, @Nullable String bookColumn) {
    if (names().size() < 2) {
      throw problem(
          file.entry().location()
              + " has one column, and a log needs a user and a book. If its rows have several"
              + " fields, set "
              + layout.option("delimiter")
              + ".");
    }
    int[] users =
        userColumn != null
            ? new int[] {find("userColumn", userColumn)}
            : hasHeader() ? UsualNames.USER.find(names()) : new int[] {0};
    int[] books =
        bookColumn != null
            ? new int[] {find("bookColumn", bookColumn)}
            : hasHeader() ? UsualNames.BOOK.find(names()) : new int[] {1};
    if (names().size() == 2) { // One settles the other.
      users =
          books.length == 1 && userColumn == null && (bookColumn != null || users.length == 0)
              ? new int[] {1 - books[0]}
              : users;
      books = users.length == 1 && bookColumn == null ? new int[] {1 - users[0]} : books;
    }
    if (users.length != 1 || books.length != 1 || users[0] == books[0]) {
      throw problem(
          "Cannot tell which columns of "
              + file.entry().location()
              + " are the user and the book. Set --userColumn and --bookColumn.");
    }
    return new int[] {users[0], books[0]};
  }

  /** Where this file has each column of {@code first}, which may have them in another order. */
  public int[] alignedWith(Columns first) {
    if (names().equals(first.names())) {
      return IntStream.range(0, names().size()).toArray();
    }
    if (names().size() != first.names().size()
        || !Set.copyOf(names()).equals(Set.copyOf(first.names()))
        || Set.copyOf(names()).size() < names().size()) {
      throw problem(
          file.entry().location()
              + " does not have the columns of "
              + first.file.entry().location()
              + ", "
              + Words.quoteAll(first.names())
              + ". Give files with the same columns.");
    }
    return first.names().stream().mapToInt(names()::indexOf).toArray();
  }

  public BadCall problem(String message) {
    boolean mayBeTitle = hasHeader() && names().stream().anyMatch(name -> !isName(name));
    return new BadCall(
        message
            + "\nIts columns are "
            + Words.quoteAll(names())
            + " ("
            + file.describe()
            + ")."
            + (mayBeTitle
                ? " If that row is a title, pass over it with " + layout.option("skipLines") + "."
                : ""));
  }
}
