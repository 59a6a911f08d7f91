package dev.alsoread.pipelines.internal.layout;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What exports call the user and the book. Each has two tiers: an id is preferred to a label. */
public enum UsualNames {
  USER(
      "user|reader|customer|member|patron|borrower|client|visitor|account|person|profile|reviewer",
      "uid|card|cardnumber|librarycard",
      "username|email|login"),
  BOOK(
      "book|item|movie|film|product|article|work|bib|title(?=.)",
      "isbn|isbn10|isbn13|asin|sku|ean|iid",
      "title|booktitle|itemtitle|bookname|itemname|productname");

  @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
  private final List<Pattern> tiers;

  UsualNames(String nouns, String ids, String labels) {
    tiers =
        List.of(
            Pattern.compile("(" + nouns + ")(id|no|number|key|code)?|" + ids),
            Pattern.compile(labels));
  }

  /** A name without case, spaces or punctuation. */
  static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
  }

  /** The columns with a name of the best tier that any has. */
  int[] find(List<String> columns) {
    return tiers.stream()
        .map(
            tier ->
                IntStream.range(0, columns.size())
                    .filter(i -> tier.matcher(plain(columns.get(i))).matches())
                    .toArray())
        .filter(found -> found.length > 0)
        .findFirst()
        .orElse(new int[0]);
  }

  /** Nouns such as "Work" or "Film" are also titles and genres, so alone they prove no header. */
  public static boolean isUsual(String name) {
    return !plain(name).matches("work|film|person|profile|article|account|visitor|card|bib")
        && (USER.find(List.of(name)).length > 0 || BOOK.find(List.of(name)).length > 0);
  }

  static boolean namesBoth(List<String> cells) {
    return USER.find(cells).length > 0 && BOOK.find(cells).length > 0;
  }
}
