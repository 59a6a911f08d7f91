package dev.alsoread.pipelines.internal.tables.values;

import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.transforms.steps.Refusal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads the times of one column. The column settles what a cell alone leaves open: whether 03/04
 * starts with the day, and whether 20250331 and 45747 are dates or only numbers that grow.
 */
public final class TimeReader {
  /** The time of a reading that has none. */
  public static final double OLDEST = Double.NEGATIVE_INFINITY;

  private static final Pattern YEAR_LAST =
      Pattern.compile("(?s)(\\d\\d?)([-/.]) ?(\\d\\d?)\\2 ?(\\d{4})(\\D.*|)");
  private static final Pattern PLACEHOLDER =
      Pattern.compile("(?:0{4}[-/.]00?[-/.]00?|00?[-/.]00?[-/.]0{4}|0{8})[-+0:.TZ ]*|-infinity");

  /** Spreadsheets count days from 1899-12-30. These bounds are in 1954 and 2119. */
  private static final int LEAST_DAY = 20_000;

  public static final int GREATEST_DAY = 80_000;
  private static final int DAY_OF_1970 = 25_569;
  private static final int DAY = 86_400;

  private static final List<Long> LIMITS =
      Stream.of("0001-01-01", "1753-01-01", "1899-12-30", "1899-12-31", "1900-01-01", "9999-12-31")
          .map(day -> LocalDate.parse(day).toEpochDay())
          .toList();

  private final Times times;
  private final ColumnValues column;
  private final boolean needsDates;

  /** What the first cell whose day is above 12 shows. */
  private final Supplier<Optional<Example>> settling;

  private final Supplier<Boolean> hasCompactDates;
  private final Supplier<Boolean> hasDayNumbers;

  private record Example(String cell, boolean isDayFirst) {}

  private @Nullable String lastCell;
  private double lastDate;

  /**
   * @param needsDates whether more than the order of the times matters
   */
  public TimeReader(Times times, ColumnValues column, boolean needsDates) {
    this.times = times;
    this.column = column;
    this.needsDates = needsDates;
    settling =
        Lazy.of(
            () ->
                column
                    .find(TimeReader::settles)
                    .map(cell -> new Example(cell, isDate(cell, true))));
    hasCompactDates =
        Lazy.of(() -> column.mostly(Times::isSmallNumber, cell -> Times.compact(cell) != null));
    hasDayNumbers = Lazy.of(this::findDayNumbers);
  }

  private boolean findDayNumbers() {
    return column.mostly(Times::isSmallNumber, cell -> isDayNumber(Double.parseDouble(cell)))
        && (needsDates || column.sample().stream().anyMatch(cell -> times.date(cell) != null));
  }

  private static boolean isDayNumber(double number) {
    return number >= LEAST_DAY && number <= GREATEST_DAY;
  }

  /** Whether a cell is empty, or is how an export says that there is no date. */
  public static boolean isMissing(String cell) {
    return cell.isEmpty() || cell.equals("-") || isPlaceholder(cell) || Nulls.mayBeNull(cell);
  }

  /** Whether a date is the first or the last of some system, which puts it where there is none. */
  public static boolean isLimitOfCalendar(double date) {
    return LIMITS.contains(Math.floorDiv((long) date, DAY));
  }

  static boolean isPlaceholder(String cell) {
    return (cell.startsWith("0") || cell.startsWith("-")) && PLACEHOLDER.matcher(cell).matches();
  }

  /**
   * The start of the date that a cell stands for, as seconds since 1970. NaN if it is no date,
   * though it may be a {@linkplain Times#epoch number}.
   */
  public double date(String cell) {
    // An order's rows have one time, and parsing it is most of a row's cost.
    if (!cell.equals(lastCell)) {
      lastDate = parse(cell);
      lastCell = cell;
    }
    return lastDate;
  }

  private double parse(String cell) {
    boolean isDigits = cell.length() <= 10 && StringUtils.isNumeric(cell);
    Times.Span date = isDigits && !times.hasPattern() ? null : times.date(cell);
    if (date != null) {
      return date.from();
    }
    if (isDigits || Numbers.parse(cell) != null) {
      return dateOfNumber(cell, Times.number(cell));
    }
    return times.hasPattern() ? Double.NaN : yearLast(cell);
  }

  private double dateOfNumber(String cell, double number) {
    if (times.countsDays()
        ? number > 0
        : !times.countsSeconds() && isDayNumber(number) && hasDayNumbers.get()) {
      return (double) Math.round((number - DAY_OF_1970) * DAY);
    }
    Times.Span date = times.countsSeconds() ? null : Times.compact(cell);
    return date != null && (number >= Times.LEAST_EPOCH || hasCompactDates.get())
        ? date.from()
        : Double.NaN;
  }

  private double yearLast(String cell) {
    Matcher parts = YEAR_LAST.matcher(cell);
    if (!parts.matches()) {
      return Double.NaN;
    }
    boolean isEitherWay = Integer.parseInt(parts.group(1)) == Integer.parseInt(parts.group(3));
    Example example = isEitherWay ? new Example(cell, true) : settling.get().orElse(null);
    Times.Span date = example == null ? null : date(parts, example.isDayFirst);
    if (date != null) {
      return date.from();
    }
    if (date(parts, true) == null && date(parts, false) == null) {
      return Double.NaN;
    }
    throw unsettled(
        example == null
            ? Words.quote(cell) + ", and no date that shows"
            : "both "
                + Words.quote(example.cell)
                + " and "
                + Words.quote(cell)
                + ", which disagree on",
        cell);
  }

  private static boolean settles(String cell) {
    Matcher parts = YEAR_LAST.matcher(cell);
    return parts.matches()
        && Math.max(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(3))) > 12
        && (isDate(cell, true) || isDate(cell, false));
  }

  private static boolean isDate(String cell, boolean isDayFirst) {
    Matcher parts = YEAR_LAST.matcher(cell);
    return parts.matches() && date(parts, isDayFirst) != null;
  }

  private static Times.@Nullable Span date(MatchResult parts, boolean isDayFirst) {
    return Times.usual(
        parts.group(4)
            + "-"
            + parts.group(isDayFirst ? 3 : 1)
            + "-"
            + parts.group(isDayFirst ? 1 : 3)
            + parts.group(5));
  }

  private Refusal unsettled(String cause, String cell) {
    String shape =
        YEAR_LAST
            .matcher(cell)
            .replaceFirst("<$2>$2yyyy$5")
            .replaceFirst("(?i)\\d+:\\d\\d(?=.*[ap]m)", "h:mm")
            .replaceFirst("\\d+:\\d\\d", "H:mm")
            .replaceFirst(":mm:\\d\\d", ":mm:ss")
            .replaceFirst("(?i)[ap]m$", "a");
    return new Refusal(
        column.name()
            + " has "
            + cause
            + " whether the day or the month comes first. Give --timeFormat='"
            + shape.replace("<", "d").replace(">", "M")
            + "' or --timeFormat='"
            + shape.replace("<", "M").replace(">", "d")
            + "'.");
  }
}
