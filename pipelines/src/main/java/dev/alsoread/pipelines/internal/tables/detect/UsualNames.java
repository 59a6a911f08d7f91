package dev.alsoread.pipelines.internal.tables.detect;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What exports call the user and the book. Each has tiers: an id is preferred to a label. */
public enum UsualNames {
  USER(
      "user|reader|customer|member|patron|borrower|client|visitor|account|person|profile|reviewer",
      "uid|card|cardnumber|librarycard",
      "(user|customer|patron|borrower)uniqueid",
      "username|email|login",
      "(anonymous|session|cookie|device)(pseudo|unique)?id|(user|customer)pseudoid"
          + "|(user|customer|patron|borrower)barcode",
      "u"),
  BOOK(
      "book|item|movie|film|product|article|work|bib|title(?=.)",
      "isbn|isbn10|isbn13|asin|sku|ean|iid",
      "(biblio|biblioitem|bibrecord|mms|instance|goodreadsbook|bestbook|parent(product|item))"
          + "(id|no|number)|parentasin|stockcode",
      "title|booktitle|itemtitle|bookname|itemname|productname",
      "(copy|variant)(id|no|number)|(item)?barcode",
      "i");

  /** What another column is to the one that was chosen for a role. */
  enum Relation {
    NONE,
    /** It may be the chosen id's name. */
    LABEL,
    /** A copy of a book, or a user's card or session. */
    PART,
    /** As likely a choice. */
    RIVAL
  }

  /** Too unspecific to be chosen, but they may well be the book that is meant. */
  private static final Pattern RECORD =
      Pattern.compile("(record|holdings?|edition|parent)(id|no|number)");

  /** Nouns that also name a channel, a plan or a kind of goods. */
  private static final Pattern VAGUE =
      Pattern.compile("(client|account|profile)(id)?|card|product|article|work");

  private static final Pattern TITLE =
      Pattern.compile("(book|item|lineitem|movie|film|product|work)(title|name)|name");

  /** RecBole's files give each column's type after its name. */
  private static final Pattern TYPE = Pattern.compile(":(token|float)(_seq)?$");

  @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
  private final List<Pattern> tiers;

  private final Pattern otherIds;
  private final Pattern labels;
  private final Pattern parts;

  /**
   * {@code otherIds} are chosen before labels, but rival the usual ids. The {@code letter} is that
   * of research data sets.
   */
  UsualNames(
      String nouns, String ids, String otherIds, String labels, String parts, String letter) {
    this.otherIds = Pattern.compile(otherIds);
    this.labels = Pattern.compile(labels);
    this.parts = Pattern.compile(parts);
    tiers =
        List.of(
            Pattern.compile("(" + nouns + ")(id|no|number|key|code)?|" + ids),
            this.otherIds,
            this.labels,
            Pattern.compile(letter));
  }

  /** "user" or "book". */
  String noun() {
    return name().toLowerCase(Locale.ROOT);
  }

  Relation relation(String other) {
    String name = plain(other);
    if (otherIds.matcher(name).matches() || (this == BOOK && RECORD.matcher(name).matches())) {
      return Relation.RIVAL;
    }
    if (parts.matcher(name).matches()) {
      return Relation.PART;
    }
    return labels.matcher(name).matches() ? Relation.LABEL : Relation.NONE;
  }

  static boolean isVague(String name) {
    return VAGUE.matcher(plain(name)).matches();
  }

  static boolean isPlainlyId(String name) {
    return !isVague(name) && plain(name).matches(".*(id|no|number|key|code|isbn\\d*|asin|sku|ean)");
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

  /**
   * The columns with a name of the best tier that any has, or the one that a shop's export uses.
   */
  int[] find(List<String> columns) {
    int[] usual = ofBestTier(columns);
    return ShopExport.of(columns).map(export -> export.find(this, columns, usual)).orElse(usual);
  }

  private int[] ofBestTier(List<String> columns) {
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
    return !plain(name).matches("work|film|person|profile|article|account|visitor|card|bib|u|i")
        && (USER.find(List.of(name)).length > 0 || BOOK.find(List.of(name)).length > 0);
  }

  static boolean namesBoth(List<String> cells) {
    return USER.find(cells).length > 0 && BOOK.find(cells).length > 0;
  }
}
