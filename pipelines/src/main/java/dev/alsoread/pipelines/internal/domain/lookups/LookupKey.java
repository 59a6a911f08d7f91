package dev.alsoread.pipelines.internal.domain.lookups;

import dev.alsoread.pipelines.internal.domain.logs.BookSource;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.places.staging.Staging;
import dev.alsoread.pipelines.internal.tables.detect.Columns;
import dev.alsoread.pipelines.internal.tables.detect.UsualNames;
import dev.alsoread.pipelines.internal.tables.read.Input;
import dev.alsoread.pipelines.internal.tables.values.IdForm;
import dev.alsoread.pipelines.internal.tables.values.Ids;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds the column of the lookup that holds the log's books, when {@code --lookupKey} is not given.
 */
final class LookupKey {
  private static final int LOG_ROWS = 20_000;
  private static final int LOOKUP_ROWS = 100_000;

  /**
   * Where ids are small numbers, a row number or a count may hold more of them than a key that
   * lacks some. Among the columns with this share of the most, names decide.
   */
  private static final double ENOUGH = 0.5;

  private final BookSource log;
  private final boolean isLog;
  private final boolean hasHeader;
  private final List<String> names;
  private final List<String> usual;
  private final @Nullable String keySplit;

  LookupKey(Columns lookup, boolean isLog, BookSource log, @Nullable String keySplit) {
    this.log = log;
    this.isLog = isLog;
    hasHeader = lookup.hasHeader();
    this.keySplit = keySplit;
    List<String> all =
        Arrays.stream(lookup.carried())
            .filter(
                column ->
                    column >= lookup.file().columns().size() || !lookup.file().isStruct(column))
            .mapToObj(lookup.names()::get)
            .distinct()
            .toList();
    names = all.isEmpty() || isNamedAsInLog(all.get(0)) ? List.of(lookup.names().get(0)) : all;
    usual = Arrays.stream(lookup.usual(UsualNames.BOOK)).mapToObj(lookup.names()::get).toList();
  }

  private boolean isNamedAsInLog(String name) {
    return Columns.isName(name) && Columns.isSame(name, log.bookColumn());
  }

  /** The column to read as the key until that is settled. */
  int firstIn(Columns file) {
    return file.placeOf(names.get(0));
  }

  /** The columns that could be the key. They are picked last. */
  int[] candidatesIn(Columns file) {
    return names.stream()
        .mapToInt(name -> file.names().contains(name) ? file.placeOf(name) : firstIn(file))
        .toArray();
  }

  /** Makes the best candidate the picked column {@code at}, and drops the others. */
  void settle(Input lookup, int at, Staging staging) {
    int first = lookup.width() - names.size();
    int key = names.size() == 1 ? 0 : choose(count(lookup, first, staging));
    lookup.keep(
        IntStream.range(0, first).map(column -> column == at ? first + key : column).toArray());
  }

  /** How many of the log's first books each candidate has. */
  private int[] count(Input lookup, int first, Staging staging) {
    Set<String> books = log.firstBooks(LOG_ROWS, staging);
    List<Set<String>> found =
        Stream.<Set<String>>generate(HashSet::new).limit(names.size()).toList();
    IdForm form = log.books().form();
    lookup.sample(
        LOOKUP_ROWS,
        staging,
        row -> {
          for (int column = 0; column < names.size(); column++) {
            for (String cell : row.items(first + column)) {
              for (String key :
                  keySplit == null
                      ? new String[] {cell}
                      : StringUtils.splitByWholeSeparator(cell, keySplit)) {
                String id = key.length() > Ids.MAX_BYTES ? "" : form.compared(key.strip());
                if (books.contains(id)) {
                  found.get(column).add(id);
                }
              }
            }
          }
        });
    return found.stream().mapToInt(Set::size).toArray();
  }

  private int choose(int[] counts) {
    int most = Arrays.stream(counts).max().orElseThrow();
    List<Integer> best =
        IntStream.range(0, counts.length)
            .filter(column -> counts[column] >= ENOUGH * most)
            .boxed()
            .toList();
    for (Predicate<String> hint :
        List.<Predicate<String>>of(
            this::isNamedAsInLog,
            // A log starts with its order or its user.
            name -> !isLog && name.equals(names.get(0)) && (most == 0 || !isRowNumber(name)),
            usual::contains,
            name -> !isRowNumber(name) && counts[names.indexOf(name)] == most,
            name -> true)) {
      List<Integer> hinted = best.stream().filter(column -> hint.test(names.get(column))).toList();
      if (hinted.size() == 1) {
        return hinted.get(0);
      }
    }
    throw new BadCall(
        "Several columns of --lookup hold the log's books: "
            + Words.quoteAll(best.stream().map(names::get).toList())
            + ". Say which is the key with --lookupKey.");
  }

  /** As data frames and spreadsheets name the column that numbers their rows. */
  private boolean isRowNumber(String name) {
    return (hasHeader && !Columns.isName(name))
        || UsualNames.plain(name).matches("|unnamed\\d*|index|row(n|no|num|number|id)?|x1?");
  }
}
