package dev.alsoread.pipelines.internal.layout;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What exports call the user and the book. Each has tiers: an id is preferred to a label. */
public enum UsualNames {
  USER(
      "user|reader|customer|member|patron|borrower|client|visitor|account|person|profile|reviewer",
      "uid|card|cardnumber|librarycard",
      "username|email|login",
      "(user|customer|patron|borrower|anonymous|session|cookie|device)(pseudo|unique)?(id|barcode)"),
  BOOK(
      "book|item|movie|film|product|article|work|bib|title(?=.)",
      "isbn|isbn10|isbn13|asin|sku|ean|iid",
      "title|booktitle|itemtitle|bookname|itemname|productname",
      "(biblio|biblioitem|bibrecord|record|mms|instance|holdings?|edition|copy|variant|goodreadsbook"
          + "|bestbook|parent(product|item)?)(id|no|number)|parentasin|(item)?barcode|stockcode");

  private static final Pattern TITLE =
      Pattern.compile("(book|item|movie|film|product|work)(title|name)|name");

  /** RecBole's files give each column's type after its name. */
  private static final Pattern TYPE = Pattern.compile(":(token|float)(_seq)?$");

  @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
  private final List<Pattern> tiers;

  /** Names that are never chosen, but may well be what is meant. */
  private final Pattern rivals;

  UsualNames(String nouns, String ids, String labels, String rivals) {
    this.rivals = Pattern.compile(rivals);
    tiers =
        List.of(
            Pattern.compile("(" + nouns + ")(id|no|number|key|code)?|" + ids),
            Pattern.compile(labels));
  }

  /** The other columns that could be this role's as well as the one that was found. */
  List<String> rivalsOf(String found, List<String> columns) {
    return columns.stream()
        .filter(name -> !name.equals(found) && rivals.matcher(plain(name)).matches())
        .toList();
  }

  public static boolean isTitle(String name) {
    return TITLE.matcher(plain(name)).matches();
  }

  /** A name without case, spaces, punctuation or type. */
  public static String plain(String name) {
    return TYPE.matcher(name)
        .replaceFirst("")
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^\\p{L}\\p{N}]", "");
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
  static boolean isUsual(String name) {
    return !plain(name).matches("work|film|person|profile|article|account|visitor|card|bib")
        && (USER.find(List.of(name)).length > 0 || BOOK.find(List.of(name)).length > 0);
  }

  static boolean namesBoth(List<String> cells) {
    return USER.find(cells).length > 0 && BOOK.find(cells).length > 0;
  }
}
