package dev.alsoread.pipelines.internal.tables.values;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * The words that stand for a missing value.
 *
 * @param areGiven whether the user chose them
 */
public record Nulls(List<String> words, boolean areGiven) implements Serializable {
  /** How programs write their null. They put quotes around the same word if it is text. */
  private static final List<String> MARKERS =
      List.of(
          "\\N", "NULL", "null", "Null", "(null)", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NaT",
          "None");

  private static final List<String> SPREADSHEET_ERRORS =
      List.of("#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!");

  private static final List<String> GUESTS =
      List.of("guest", "Guest", "GUEST", "anonymous", "Anonymous", "ANONYMOUS");

  public static final Nulls USUAL =
      usual(MARKERS, SPREADSHEET_ERRORS, List.of("undefined", "(not set)"));

  public static final Nulls NONE = new Nulls(List.of(), true);

  private static final Nulls OF_USERS = usual(USUAL.words, GUESTS, List.of());
  private static final Nulls OF_KEYS = usual(List.of("\\N", "NULL"), SPREADSHEET_ERRORS, List.of());

  private static Nulls usual(List<String> some, List<String> more, List<String> others) {
    return new Nulls(Stream.of(some, more, others).flatMap(List::stream).toList(), false);
  }

  /** Whether this is one of the usual words, however a file holds it. */
  public static boolean mayBeNull(String text) {
    return USUAL.words.contains(text);
  }

  public Nulls ofUsers() {
    return areGiven ? this : OF_USERS;
  }

  public Nulls and(String word) {
    return new Nulls(Stream.concat(words.stream(), Stream.of(word)).toList(), true);
  }

  /** A key may be any kind of code, and NA is that of a country. */
  public Nulls ofKeys() {
    return areGiven ? this : OF_KEYS;
  }

  /** For cells that are no ids: a user 0 who is nobody does not make a price of 0 missing. */
  public Nulls withoutNumbers() {
    return new Nulls(words.stream().filter(word -> Numbers.parse(word) == null).toList(), areGiven);
  }

  public boolean isNull(String text, Origin origin) {
    return words.contains(text)
        && switch (origin) {
          case BARE -> true;
          case QUOTED -> areGiven ? !MARKERS.contains(text) : GUESTS.contains(text);
          // Such a format has a null of its own.
          default -> areGiven || !MARKERS.contains(text);
        };
  }
}
