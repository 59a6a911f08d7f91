package dev.alsoread.pipelines.internal.logs;

import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads times. */
public final class Times {
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d+(\\.\\d*)?([eE][-+]?\\d+)?");
  private static final DateTimeFormatter ISO =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendLiteral('T')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .optionalEnd()
          .optionalStart()
          .parseLenient()
          .appendOffset("+HH", "Z")
          .optionalEnd()
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private Times() {}

  /** A number, or an ISO date with or without a time, as seconds since 1970; else NaN. */
  public static double parse(String text) {
    try {
      return NUMBER.matcher(text).matches()
          ? Double.parseDouble(text)
          : secondsOf(ISO.parse(text.replace(' ', 'T'), Instant::from));
    } catch (DateTimeParseException e) {
      return Double.NaN;
    }
  }

  private static double secondsOf(Instant time) {
    return time.getEpochSecond() + time.getNano() / 1e9;
  }
}
