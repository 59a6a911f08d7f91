package dev.alsoread.pipelines.internal.domain.lookups;

import static java.util.stream.Collectors.joining;

import dev.alsoread.pipelines.internal.tables.detect.BookColumns;
import dev.alsoread.pipelines.internal.tables.detect.Columns;
import dev.alsoread.pipelines.internal.tables.detect.UsualNames;
import dev.alsoread.transforms.rules.Authors;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.commons.lang3.StringUtils;

/** What a column of the lookup holds, by its name. */
final class CatalogueNames {
  private static final Pattern PROSE =
      Pattern.compile(".*(title|titel|titre|titulo|título|titolo|description|summary|abstract).*");
  private static final Pattern PEOPLE =
      Pattern.compile(
          ".*(author|auteur|autor|writer|creator|contributor|verfasser|forfatter|författare|editor|illustrator|translator).*");

  /** The last word says so, in snake case or in camel case. */
  private static final Pattern ID =
      Pattern.compile(
          "(?i:(.*[^\\p{L}]|work|book|item|product|parent|group|cluster|record)?(id|key|code|uuid|guid|hash|asin|sku))|.*\\p{Ll}(Id|ID|Key|Code)");

  private static final Pattern DESCRIBES =
      Pattern.compile(
          "(book|item|product|movie|main|primary)?(author|publisher|subject|genre|series|brand|category|categories|description)s?(name|title|heading)?s?");

  private CatalogueNames() {}

  /**
   * The columns that describe a book by their names: its title, and its author, publisher, subjects
   * and the like.
   */
  static List<String> describing(Columns lookup) {
    return Stream.concat(
            lookup.hasTitle()
                ? Stream.of(lookup.names().get(lookup.title("lookupColumns")))
                : Stream.empty(),
            unique(lookup).filter(CatalogueNames::describes))
        .toList();
  }

  /** The same for a log, in which a shop's vendor is the brand. */
  static List<String> describing(Columns log, BookColumns ofBooks) {
    return Stream.concat(
            ofBooks.title().stream(),
            unique(log)
                .filter(name -> describes(name) || UsualNames.plain(name).equals("vendor"))
                .filter(ofBooks::isOfBook))
        .distinct()
        .toList();
  }

  /** The column that stands in for a title that the lookup lacks. */
  static Optional<String> description(Columns lookup) {
    return unique(lookup)
        .filter(name -> UsualNames.plain(name).matches("(book|item|product)?description"))
        .findFirst();
  }

  private static boolean describes(String column) {
    return DESCRIBES.matcher(UsualNames.plain(column)).matches();
  }

  /** The names that the header has once. */
  private static Stream<String> unique(Columns lookup) {
    List<String> names =
        lookup.hasHeader()
            ? Arrays.stream(lookup.carried()).mapToObj(lookup.names()::get).toList()
            : List.of();
    return names.stream().filter(name -> Collections.frequency(names, name) == 1);
  }

  static boolean isProse(String column) {
    return UsualNames.isTitle(column) || PROSE.matcher(UsualNames.plain(column)).matches();
  }

  static boolean isPeople(String column) {
    return PEOPLE.matcher(UsualNames.plain(column)).matches();
  }

  static boolean isId(String column) {
    return ID.matcher(column.strip()).matches();
  }

  /** What takes the years off each name in a cell of this column, if it holds people. */
  static SerializableFunction<String, String> tidying(String column, String separators) {
    if (!isPeople(column) || separators.isEmpty()) {
      return cell -> cell;
    }
    return cell ->
        Arrays.stream(StringUtils.split(cell, separators))
            .map(Authors::withoutDates)
            .collect(joining(separators.substring(0, 1)));
  }
}
