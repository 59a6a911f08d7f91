package dev.alsoread.transforms.internal.packed;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Takes out of a catalogue's text what differs between those who typed it. */
public final class Spelling {
  private static final Pattern ACCENTS = Pattern.compile("(?<=[\\p{IsLatin}\\p{IsGreek}])\\p{M}+");
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");
  private static final Pattern SIGNS = Pattern.compile("(?<=\\b\\p{L})(?:\\+\\+?|[#♯])(?!\\s?\\d)");
  private static final Pattern IDLE_SPACE = Pattern.compile("(?<!\\d) | (?!\\d)");

  private Spelling() {}

  /** The words in lower case, with no accents, and one space between them. */
  public static String words(String text) {
    String bare = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD)).replaceAll("");
    return Normalizer.normalize(
        BETWEEN_WORDS.matcher(bare.toLowerCase(Locale.ROOT)).replaceAll(" ").strip(),
        Normalizer.Form.NFC);
  }

  /**
   * One text for "J. K." and "JK", or "ß" and "SS"; but two for "1-2" and "12", or "C" and "C++".
   */
  public static String key(String text) {
    String spelled =
        SIGNS
            .matcher(text)
            .replaceAll(sign -> sign.group().replace("+", "plus").replaceAll("[#♯]", "sharp"));
    return IDLE_SPACE
        .matcher(words(spelled.toUpperCase(Locale.ROOT)))
        .replaceAll("")
        .replace('ς', 'σ');
  }
}
