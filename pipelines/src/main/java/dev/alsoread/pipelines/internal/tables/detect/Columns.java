package dev.alsoread.pipelines.internal.tables.detect;

import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.tables.Layout;
import dev.alsoread.pipelines.internal.tables.TableFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of one file, and the ways in which options name them. The file's own come first, then
 * the nested ones, and then those of its path.
 */
public final class Columns {
  private final TableFile file;
  private final Layout layout;
  private final List<String> names = new ArrayList<>();
  private final List<String> pathValues = new ArrayList<>();
  private final int width;

  public Columns(TableFile file, Layout layout, Map<String, String> ofPath) {
    this.file = file;
    this.layout = layout;
    width = file.columns().size();
    names.addAll(file.columns());
    names.addAll(file.nested());
    ofPath.forEach(
        (name, value) -> {
          if (names.stream().noneMatch(own -> isSame(own, name))) {
            names.add(name);
            pathValues.add(value);
          }
        });
  }

  /** Whether an option's value names a column rather than numbers it. */
  public static boolean isName(String column) {
    return !column.matches("c?\\d{1,9}");
  }

  /** Whether two names differ in no more than case and punctuation. */
  public static boolean isSame(String name, String other) {
    return UsualNames.plain(name).equals(UsualNames.plain(other));
  }

  public TableFile file() {
    return file;
  }

  public List<String> names() {
    return names;
  }

  /** The values of the last columns. */
  public List<String> pathValues() {
    return pathValues;
  }

  public boolean hasHeader() {
    return file.hasHeader();
  }

  /** The columns that make up a whole row. */
  public int[] carried() {
    return IntStream.concat(
            IntStream.range(0, width)
                .flatMap(column -> file.hasText(column) ? IntStream.of(column) : inside(column)),
            IntStream.range(names.size() - pathValues.size(), names.size()))
        .toArray();
  }

  private IntStream inside(int column) {
    return IntStream.range(width, names.size() - pathValues.size())
        .filter(nested -> names.get(nested).startsWith(names.get(column) + "."));
  }

  /** Refuses a column that has fields of its own where {@code isId}, or where it has no text. */
  public void checkPlain(int column, boolean isId) {
    if (column < width && (isId ? file.isStruct(column) : !file.hasText(column))) {
      throw new BadCall(
          "The column "
              + Words.quote(names.get(column))
              + " of "
              + file.entry().location()
              + " has fields of its own. Name one of them: "
              + Words.quoteAll(inside(column).mapToObj(names::get).toList())
              + ".");
    }
  }

  /** The column with this 1-based number, this name, or this name but for case and punctuation. */
  public int find(String option, String column) {
    if (isNumberOfOne(column)) {
      return Integer.parseInt(column) - 1;
    }
    int[] found = matching(column::equals);
    if (found.length == 0) {
      found = matching(name -> isSame(name, column));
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
                      + Words.suggestion(column, "", names)
                  : " has several columns named " + Words.quote(column) + "; give a number."));
    }
    return found[0];
  }

  private boolean isNumberOfOne(String column) {
    return column.matches("\\d{1,9}")
        && Integer.parseInt(column) >= 1
        && Integer.parseInt(column) <= width;
  }

  /** Whether {@link #find} would find the column. */
  public boolean has(String column) {
    return isNumberOfOne(column) || matching(name -> isSame(name, column)).length > 0;
  }

  /** The name of the column that says when each reading happened, if one plainly does. */
  public Optional<String> usualTime() {
    return TimeColumn.find(this, layout);
  }

  RowSample sample(int... columns) {
    return RowSample.of(file, layout, columns);
  }

  /** Whether it is WooCommerce's, in which every guest is customer 0. */
  public boolean hasGuestZero() {
    return hasHeader()
        && ShopExport.of(names).filter(export -> export != ShopExport.SHOPIFY).isPresent();
  }

  public boolean hasTitle() {
    return has("title") || matching(UsualNames::isTitle).length == 1;
  }

  /** The column named title, or the one with another usual name for it. */
  public int title(String option) {
    int[] usual = matching(UsualNames::isTitle);
    return !has("title") && usual.length == 1 ? usual[0] : find(option, "title");
  }

  /** What tells the columns of a log's books from those of its {@code owners}, users or orders. */
  public BookColumns ofBooks(int book, int[] owners) {
    return new BookColumns(this, layout, book, owners);
  }

  /** The column with exactly this name, which another file of the same input has. */
  public int placeOf(String name) {
    if (!names.contains(name)) {
      throw problem(
          file.entry().location()
              + " has no column "
              + Words.quote(name)
              + ", as the files before it have.");
    }
    return names.indexOf(name);
  }

  public int[] findAll(String option, List<String> columns) {
    return columns.stream().mapToInt(column -> find(option, column)).toArray();
  }

  private int[] matching(Predicate<String> test) {
    return IntStream.range(0, names.size()).filter(i -> test.test(names.get(i))).toArray();
  }

  /** The columns with a usual name for the role: the file's own, or else its path's. */
  public int[] usual(UsualNames role) {
    int[] own = hasHeader() ? role.find(names.subList(0, width)) : new int[0];
    int path = names.size() - pathValues.size();
    return own.length > 0 || !hasHeader()
        ? own
        : Arrays.stream(role.find(names.subList(path, names.size()))).map(i -> path + i).toArray();
  }

  /** The user's column and the book's. */
  public int[] userAndBook(@Nullable String userColumn, @Nullable String bookColumn) {
    return new UserAndBook(this, layout).pick(userColumn, bookColumn);
  }

  /** Where this file has some columns of {@code first}, which may have them in another order. */
  public int[] alignedWith(Columns first, int[] columns) {
    if (names.equals(first.names)) {
      return columns;
    }
    List<String> own = Arrays.stream(carried()).mapToObj(names::get).sorted().toList();
    List<String> wanted = Arrays.stream(first.carried()).mapToObj(first.names::get).toList();
    if (!own.equals(wanted.stream().sorted().toList()) || Set.copyOf(own).size() < own.size()) {
      throw problem(
          file.entry().location()
              + " does not have the columns of "
              + first.file.entry().location()
              + ", "
              + Words.quoteAll(wanted)
              + ". Give files with the same columns.");
    }
    return Arrays.stream(columns).map(column -> placeOf(first.names.get(column))).toArray();
  }

  public BadCall problem(String message) {
    boolean mayBeTitle =
        hasHeader() && names.subList(0, width).stream().anyMatch(name -> !isName(name));
    return new BadCall(
        message
            + "\nIts columns are "
            + Words.quoteAll(names)
            + " ("
            + file.describe()
            + ")."
            + (mayBeTitle
                ? " If that row is a title, pass over it with " + layout.option("skipLines") + "."
                : ""));
  }
}
