package dev.alsoread.pipelines.internal.messages;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** How numbers and users' text appear in messages. */
public final class Words {
  private static final int LONGEST_QUOTE = 80;
  private static final int LONGEST_LIST = 30;

  private Words() {}

  public static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** A figure of accuracy. */
  public static String figure(double value) {
    return String.format(Locale.ROOT, "%.4f", value);
  }

  /** "1 row", "2,000 rows". */
  public static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : "s");
  }

  /** Rounded down, so that "100%" means all. */
  public static String percent(double share) {
    return BigDecimal.valueOf(share)
            .movePointRight(2)
            .setScale(1, RoundingMode.DOWN)
            .stripTrailingZeros()
            .toPlainString()
        + "%";
  }

  /** In powers of 1,024, as size options are given. */
  public static String size(long bytes) {
    int power = Math.min(4, (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes | 1)) / 10);
    return power == 0
        ? count(bytes, "byte")
        : String.format(
            Locale.ROOT, "%.1f %cB", bytes / Math.scalb(1.0, 10 * power), " KMGT".charAt(power));
  }

  /** Users' text in quotes, on one line and cut short. */
  public static String quote(Object text) {
    return "'"
        + shorten(Secrets.hide(text.toString()))
            .replace("\n", "\\n")
            .replace("\r", "\\r")
            .replace("\t", "\\t")
        + "'";
  }

  public static String shorten(String text) {
    return text.codePointCount(0, text.length()) <= LONGEST_QUOTE
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "...";
  }

  public static String quoteAll(List<String> texts) {
    return texts.stream().limit(LONGEST_LIST).map(Words::quote).collect(joining(", "))
        + (texts.size() > LONGEST_LIST ? ", ..." : "");
  }

  /**
   * " Did you mean ...?" with the closest choice behind {@code prefix}, or nothing if none is
   * close.
   */
  public static String suggestion(String given, String prefix, Collection<String> choices) {
    ToIntFunction<String> distance =
        choice ->
            LevenshteinDistance.getDefaultInstance()
                .apply(given.toLowerCase(Locale.ROOT), choice.toLowerCase(Locale.ROOT));
    return choices.stream()
        .filter(choice -> distance.applyAsInt(choice) <= 1 + given.length() / 4)
        .min(comparingInt(distance))
        .map(choice -> " Did you mean " + prefix + choice + "?")
        .orElse("");
  }
}
