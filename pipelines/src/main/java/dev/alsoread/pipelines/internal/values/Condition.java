package dev.alsoread.pipelines.internal.values;

import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.messages.Words;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One {@code --where} or {@code --offerWhere} test of a column. Cells are compared as what the
 * bound is.
 */
public record Condition(
    String option, String column, String operator, List<Bound> bounds, Times times, IdForm form)
    implements Serializable {
  private static final Pattern FORM =
      Pattern.compile("(?s)([^<>=!]+)(<=|>=|!=|==?|<|>)([^<>=].*|)");
  private static final Pattern ANY_OF = Pattern.compile("(?is)(.+?) (in) (.+)");

  /** With a leading zero or an exponent, it is more likely a code. */
  private static final Pattern QUANTITY = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");

  /** A value to compare with, and what it is as a number and as a time. */
  public record Bound(String text, @Nullable BigDecimal number, Times.@Nullable Span time)
      implements Serializable {}

  /** A cell that cannot be compared with the bound. The message says why. */
  public static final class Unlike extends Exception {
    Unlike(String message) {
      super(message, null, false, false);
    }
  }

  public static Condition parse(String option, String text, Times times) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      parts = ANY_OF.matcher(text);
    }
    if (!parts.matches() || (parts.group(3).isBlank() && !parts.group(2).equals("!="))) {
      throw new BadCall(
          "--"
              + option
              + "="
              + text
              + " must be a column, one of = != < <= > >=, and a value. Quote it for the shell:"
              + " --"
              + option
              + "='rating>=4'. There are also 'type in a,b' and 'user!='.");
    }
    String operator = parts.group(2).toLowerCase(Locale.ROOT);
    Stream<String> values =
        operator.equals("in")
            ? Arrays.stream(
                parts.group(3).strip().replaceFirst("^\\((.*)\\)$", "$1").split(",", -1))
            : Stream.of(parts.group(3));
    return new Condition(
        option,
        parts.group(1).strip(),
        operator,
        values.map(value -> bound(value, isOrder(operator), times)).toList(),
        times,
        IdForm.TEXT);
  }

  private static Bound bound(String given, boolean isOrder, Times times) {
    String text = given.strip().replaceFirst("^(['\"])(.*)\\1$", "$2");
    Times.Span date = times.date(text);
    // As a value to equal, 2010-11 is as likely a season as a month.
    if (date != null && (isOrder || !text.matches("\\d{4}\\D+\\d\\d?"))) {
      return new Bound(text, null, date);
    }
    BigDecimal number = isOrder || QUANTITY.matcher(text).matches() ? Numbers.parse(text) : null;
    Times.Span time = number != null && isOrder ? times.besideDate(text) : null;
    return new Bound(text, number, time != null && time.from() >= Times.LEAST_EPOCH ? time : null);
  }

  private static boolean isOrder(String operator) {
    return operator.startsWith("<") || operator.startsWith(">");
  }

  /** The same test of a column of ids that have this form. */
  public Condition ofIds(IdForm form) {
    return new Condition(option, column, operator, bounds, times, form);
  }

  public Optional<String> warning() {
    Bound bound = bounds.get(0);
    return isOrder(operator) && bound.number == null && bound.time == null
        ? Optional.of(
            "--"
                + option
                + " compares "
                + column
                + " with "
                + Words.quote(bound.text)
                + " as text, letter by letter. If that is a date, start it with the year, or give"
                + " --timeFormat.")
        : Optional.empty();
  }

  /**
   * Whether a trimmed cell passes. An empty one never does, nor one that {@code isNull}, unless the
   * test is whether it is some text.
   */
  public boolean test(String cell, boolean isNull) throws Unlike {
    Bound first = bounds.get(0);
    if (cell.isEmpty()
        || (isNull && (isOrder(operator) || first.time != null || first.text.isEmpty()))) {
      return false;
    }
    return switch (operator) {
      case "<" -> order(cell, first) < 0;
      case "<=" -> order(cell, first) <= 0;
      case ">" -> order(cell, first) > 0;
      case ">=" -> order(cell, first) >= 0;
      case "!=" -> !equalsAny(cell);
      default -> equalsAny(cell);
    };
  }

  /** Zero is how some exports write that there is no date, and 20250331 is read as a day. */
  public boolean takesSmallNumberForTime(String cell) {
    Bound first = bounds.get(0);
    return first.time != null
        && first.number == null
        && times.isSmallNumber(cell)
        && !cell.matches("0|\\d{8}");
  }

  private boolean equalsAny(String cell) throws Unlike {
    for (Bound bound : bounds) {
      if (bound.time != null
          ? order(cell, bound) == 0
          : form.compared(cell).equals(form.compared(bound.text))
              || (bound.number != null
                  && QUANTITY.matcher(cell).matches()
                  && order(cell, bound) == 0)) {
        return true;
      }
    }
    return false;
  }

  private int order(String cell, Bound bound) throws Unlike {
    BigDecimal number = bound.number == null ? null : Numbers.parse(cell);
    if (number != null) {
      return number.compareTo(bound.number);
    }
    Times.Span time = bound.time == null ? null : times.besideDate(cell);
    if (bound.time != null && time != null) {
      return bound.time.place(time.from());
    }
    if (bound.number != null) {
      throw new Unlike(
          Words.quote(cell) + " is not a number, which --" + option + " needs in " + column);
    }
    if (bound.time != null) {
      throw new Unlike(times.explain(cell, "--" + option));
    }
    return cell.compareTo(bound.text);
  }
}
