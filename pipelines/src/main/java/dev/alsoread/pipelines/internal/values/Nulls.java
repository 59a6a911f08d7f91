package dev.alsoread.pipelines.internal.values;

import java.io.Serializable;
import java.util.List;

/**
 * The words that stand for a missing id.
 *
 * @param areGiven whether the user chose them, so that they apply in typed formats too
 */
public record Nulls(List<String> words, boolean areGiven) implements Serializable {
  /** As MySQL and PostgreSQL write them. */
  public static final Nulls USUAL = new Nulls(List.of("\\N", "NULL"), false);

  public static final Nulls NONE = new Nulls(List.of(), true);

  /** What other programs write, but could be a real id too. */
  public static final List<String> DOUBTFUL =
      List.of(
          "NA", "N/A", "#N/A", "<NA>", "NaN", "nan", "null", "Null", "(null)", "None", "undefined");

  public static boolean mayBeNull(String text) {
    return USUAL.words.contains(text) || DOUBTFUL.contains(text);
  }

  public boolean isNull(String text, Origin origin) {
    return (origin == Origin.BARE || (areGiven && origin != Origin.QUOTED)) && words.contains(text);
  }
}
