package dev.alsoread.pipelines.internal.tables.detect;

import dev.alsoread.pipelines.internal.tables.Layout;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the column that says when each reading happened. */
final class TimeColumn {
  private static final String WHEN = "(date|time|datetime|timestamp|day|at|on|utc|gmt)+";

  /** The likelier names first. A day of return, or of birth, is none of them. */
  private static final List<Pattern> TIERS =
      Stream.of(
              "timestamp|datetime|(unix|epoch)(time|timestamp)?|ts|tstamp",
              "(loan|issue|issued|checkout|checkedout|borrow|borrowed|lent|read|order|ordered|invoice|purchase|purchased|sale|transaction|event|view|viewed|rating|rated|review|unixreview|visit)"
                  + WHEN
                  + "|date(of)?(loan|issue|issued|borrowed|read|order|purchase|sale|out)",
              "date|datum|fecha",
              "time|t|when|day|created" + WHEN + "|created|dateadded")
          .map(Pattern::compile)
          .toList();

  private TimeColumn() {}

  /** Its name, if a column has a usual one and its first rows hold dates or numbers. */
  static Optional<String> find(Columns columns, Layout layout) {
    List<String> names = columns.hasHeader() ? columns.names() : List.of();
    // In other files, date_created is as likely that of a book's record or of an account.
    return Stream.concat(
            TIERS.stream(),
            ShopExport.of(names).map(export -> Pattern.compile("datecreated")).stream())
        .flatMap(
            tier ->
                IntStream.range(0, names.size())
                    .filter(column -> tier.matcher(UsualNames.plain(names.get(column))).matches())
                    .boxed())
        .filter(
            column ->
                column >= columns.file().columns().size()
                    || holdsTimes(RowSample.of(columns.file(), layout, column), column))
        .map(names::get)
        .findFirst();
  }

  /** A database has no sample. A time of day alone, or a weekday, is no time. */
  private static boolean holdsTimes(RowSample sample, int column) {
    List<String> values = sample.values(column);
    return sample.rows().isEmpty()
        || (!values.isEmpty()
            && 2
                    * values.stream()
                        .filter(
                            value ->
                                value.matches(
                                    "-?[\\d.]+([eE]\\+?\\d+)?|\\d{4}[-/.]\\d.*|\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}.*"))
                        .count()
                > values.size());
  }
}
