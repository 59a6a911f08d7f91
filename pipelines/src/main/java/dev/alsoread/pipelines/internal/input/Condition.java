package dev.alsoread.pipelines.internal.input;

import dev.alsoread.pipelines.internal.messages.BadCall;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One {@code --where} test of a column. */
public record Condition(String column, String operator, String bound, @Nullable BigDecimal number)
    implements Serializable {
  private static final Pattern FORM = Pattern.compile("(?s)([^<>=!]+)(<=|>=|!=|==?|<|>)([^<>=].*)");

  public static Condition parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches() || parts.group(3).isBlank()) {
      throw new BadCall(
          "--where="
              + text
              + " must be a column, one of = != < <= > >=, and a value. Quote it for the shell:"
              + " --where='rating>=4'.");
    }
    String bound = parts.group(3).strip().replaceFirst("^(['\"])(.*)\\1$", "$2");
    boolean isOrder = parts.group(2).startsWith("<") || parts.group(2).startsWith(">");
    return new Condition(
        parts.group(1).strip(), parts.group(2), bound, isOrder ? numberOrNull(bound) : null);
  }

  private static @Nullable BigDecimal numberOrNull(String text) {
    try {
      return new BigDecimal(text);
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /**
   * Whether a trimmed cell passes. An empty one never does.
   *
   * @throws NumberFormatException if the cell has to be a number and is not
   */
  boolean test(String cell) {
    if (cell.isEmpty()) {
      return false;
    }
    int order = number == null ? cell.compareTo(bound) : new BigDecimal(cell).compareTo(number);
    return switch (operator) {
      case "<" -> order < 0;
      case "<=" -> order <= 0;
      case ">" -> order > 0;
      case ">=" -> order >= 0;
      case "!=" -> order != 0;
      default -> order == 0;
    };
  }
}
