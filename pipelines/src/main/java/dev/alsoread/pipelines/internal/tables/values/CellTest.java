package dev.alsoread.pipelines.internal.tables.values;

import static java.util.stream.Collectors.joining;

import dev.alsoread.pipelines.internal.messages.Words;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@link Condition} on the cells of one column. They are compared as what the bound is. */
public final class CellTest {
  private static final List<String> TRUE = List.of("true", "t", "yes", "y", "1", "1.0");
  private static final List<String> FALSE = List.of("false", "f", "no", "n", "0", "0.0");

  /** As an epoch time, a smaller number would be before 2001. */
  private static final double LEAST_RECENT_EPOCH = 1e9;

  private final Condition condition;
  private final Condition.Bound first;
  private final UnaryOperator<String> spelling;
  private final boolean isOfIds;
  private final TimeReader times;
  private final List<String> texts;
  private final @Nullable Pattern pattern;

  /** Whether a number in the column is a time, when the bound is a date such as 20250331. */
  private final Supplier<Boolean> hasNumericTimes;

  private CellTest(
      Condition condition, ColumnValues column, UnaryOperator<String> spelling, boolean isOfIds) {
    this.condition = condition;
    this.spelling = spelling;
    this.isOfIds = isOfIds;
    first = condition.bounds().get(0);
    times = new TimeReader(condition.times(), column, true);
    texts = condition.bounds().stream().map(Condition.Bound::text).map(spelling).toList();
    pattern = condition.isLike() ? glob(first.text(), spelling) : null;
    hasNumericTimes =
        Lazy.of(
            () ->
                !isOfIds
                    && Times.compact(first.text()) != null
                    && !column.sample().isEmpty()
                    && column.mostly(cell -> Numbers.parse(cell) != null, CellTest::isNumericTime));
  }

  public static CellTest of(Condition condition, ColumnValues column) {
    return new CellTest(condition, column, IdForm.AUTO::compared, false);
  }

  /** Ids are equal only as their form says, so that 823.1 is not 823.10. */
  public static CellTest ofIds(Condition condition, ColumnValues column, IdForm form) {
    return new CellTest(condition, column, form::compared, true);
  }

  public static CellTest ofKinds(Condition condition, ColumnValues column) {
    return new CellTest(condition, column, KindNames::plain, false);
  }

  private static boolean isNumericTime(String cell) {
    return Times.compact(cell) != null || Times.number(cell) >= LEAST_RECENT_EPOCH;
  }

  /** A pattern is not respelled as an id is, but loses its capitals where the cells do. */
  private static Pattern glob(String text, UnaryOperator<String> spelling) {
    List<String> pieces =
        Arrays.stream(text.split("\\*+", -1))
            .map(
                piece ->
                    Arrays.stream(piece.split("\\?", -1)).map(Pattern::quote).collect(joining(".")))
            .toList();
    // A piece between stars takes its first place and keeps it, so that no pattern takes long.
    StringBuilder regex = new StringBuilder(pieces.get(0));
    for (int i = 1; i < pieces.size(); i++) {
      regex.append(i == pieces.size() - 1 ? ".*" + pieces.get(i) : "(?>.*?" + pieces.get(i) + ")");
    }
    return Pattern.compile(
        regex.toString(),
        Pattern.DOTALL
            | (spelling.apply("A").equals("a")
                ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE
                : 0));
  }

  /**
   * Whether a trimmed cell passes. An empty one passes only the test for that. One that {@code
   * isNull} is the same, unless the test is whether it is some text.
   */
  public boolean test(String cell, boolean isNull) throws Condition.Unlike {
    if (condition.isOfPresence()) {
      return (cell.isEmpty() || isNull || TimeReader.isPlaceholder(cell)) != condition.isNegated();
    }
    if (cell.isEmpty()
        || (isNull && (condition.isOrder() || first.isOnlyTime()))
        || (first.time() != null
            && (condition.isOrder() || first.isOnlyTime())
            && TimeReader.isPlaceholder(cell))) {
      return false;
    }
    return switch (condition.operator()) {
      case "<" -> order(cell, first) < 0;
      case "<=" -> order(cell, first) <= 0;
      case ">" -> order(cell, first) > 0;
      case ">=" -> order(cell, first) >= 0;
      default -> matches(cell) != condition.isNegated();
    };
  }

  /** Whether the cell is one of the values, or is like the pattern. */
  public boolean matches(String cell) throws Condition.Unlike {
    String text = spelling.apply(cell);
    if (pattern != null) {
      return pattern.matcher(text).matches() || pattern.matcher(cell).matches();
    }
    if (texts.contains(text)) {
      return true;
    }
    for (Condition.Bound bound : condition.bounds()) {
      if (bound.isOnlyTime() ? order(cell, bound) == 0 : !isOfIds && isSameValue(cell, bound)) {
        return true;
      }
    }
    return false;
  }

  private boolean isSameValue(String cell, Condition.Bound bound) throws Condition.Unlike {
    if (bound.number() != null) {
      return (Condition.QUANTITY.matcher(cell).matches()
              || (bound.time() != null && !Double.isNaN(times.date(cell))))
          && order(cell, bound) == 0;
    }
    boolean isTrue = bound.text().equalsIgnoreCase("true");
    return (isTrue || bound.text().equalsIgnoreCase("false"))
        && (isTrue ? TRUE : FALSE).contains(cell.toLowerCase(Locale.ROOT));
  }

  private int order(String cell, Condition.Bound bound) throws Condition.Unlike {
    BigDecimal limit = bound.number();
    Times.Span span = bound.time();
    BigDecimal number = limit == null ? null : Numbers.parse(cell);
    if (limit != null && number != null && !(span != null && hasNumericTimes.get())) {
      return number.compareTo(limit);
    }
    double time = span == null ? Double.NaN : time(cell);
    if (span != null && !Double.isNaN(time)) {
      return span.place(time);
    }
    String option = "--" + condition.option();
    if (limit != null && number == null) {
      throw new Condition.Unlike(
          Words.quote(cell)
              + " is not a number, which "
              + option
              + " needs in "
              + condition.column());
    }
    if (span != null) {
      throw new Condition.Unlike(condition.times().explain(cell, option));
    }
    return cell.compareTo(bound.text());
  }

  /** A small number that is no date may count years or days, so it is not taken for seconds. */
  private double time(String cell) {
    double date = times.date(cell);
    return !Double.isNaN(date) || (Times.isSmallNumber(cell) && !condition.times().countsSeconds())
        ? date
        : Times.epoch(cell);
  }
}
