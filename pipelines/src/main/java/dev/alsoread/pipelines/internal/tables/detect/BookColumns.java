package dev.alsoread.pipelines.internal.tables.detect;

import dev.alsoread.pipelines.internal.tables.Layout;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells the columns of a log that are about its books from those about its users or orders. */
public final class BookColumns {
  private static final String GOODS = "(book|item|lineitem|movie|film|product|work)";

  /** The likelier names first. */
  private static final List<String> TITLES =
      List.of("title", GOODS + "title", GOODS + "name", "name", GOODS + "?description");

  /** As a share of rows. Even a user's own name or category changes now and then. */
  private static final double RARELY = 0.1;

  private final List<String> names;
  private final Optional<ShopExport> export;
  private final RowSample sample;
  private final int book;
  private final int[] owners;

  BookColumns(Columns log, Layout layout, int book, int[] owners) {
    names = log.hasHeader() ? log.names() : List.of();
    export = ShopExport.of(names);
    sample = RowSample.of(log.file(), layout, log.carried());
    this.book = book;
    this.owners = owners;
  }

  /** The name of the column that has the books' titles, or else their descriptions. */
  public Optional<String> title() {
    return TITLES.stream()
        .flatMap(tier -> names.stream().filter(name -> UsualNames.plain(name).matches(tier)))
        .filter(this::isOfBook)
        .findFirst();
  }

  /** A "name" or a "category" may be either's, so the first rows must show which it goes with. */
  public boolean isOfBook(String name) {
    String plain = UsualNames.plain(name);
    int column = names.indexOf(name);
    if (column == book || plain.matches(GOODS + ".+")) {
      return true;
    }
    if (export.filter(shop -> shop.misleads(name)).isPresent()) {
      return false;
    }
    if (sample.rows().isEmpty()) {
      return !plain.equals("name");
    }
    double withinBook = change(book, column);
    // A user's books differ in their titles, though they may well have one brand.
    boolean isLabel = plain.equals("name") || (plain.equals("title") && withinBook > 0);
    boolean isOfOwner =
        (isLabel || withinBook > 0)
            && Arrays.stream(owners)
                .mapToDouble(owner -> change(owner, column))
                .anyMatch(
                    withinOwner -> withinOwner < RARELY && (isLabel || withinOwner < withinBook));
    return !isOfOwner && !(plain.equals("name") && withinBook > 0.5);
  }

  /**
   * How often the value changes from one row of a key to its next, or NaN if there is none. An
   * owner's next row counts only if it is of another book.
   */
  private double change(int key, int column) {
    List<String> keys = sample.column(key);
    List<String> books = sample.column(book);
    List<String> values = sample.column(column);
    Map<String, Integer> last = new HashMap<>();
    double pairs = 0;
    double changes = 0;
    for (int row = 0; row < keys.size(); row++) {
      Integer before =
          keys.get(row).isEmpty() || values.get(row).isEmpty()
              ? null
              : last.put(keys.get(row), row);
      if (before != null && (key == book || !books.get(before).equals(books.get(row)))) {
        pairs++;
        changes += values.get(before).equals(values.get(row)) ? 0 : 1;
      }
    }
    return changes / pairs;
  }
}
