package dev.alsoread.transforms;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.alsoread.transforms.internal.catalogue.Catalogue;
import dev.alsoread.transforms.internal.flow.Side;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.internal.recommend.Links;
import dev.alsoread.transforms.internal.signals.Described;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableBiConsumer;
import org.apache.beam.sdk.values.PCollection;

/**
 * What a catalogue says of its books, packed. Books are related by the words that they share, as
 * they are by readers: a word counts for less the more books have it, and not at all if over 2,000
 * do.
 *
 * <pre>{@code
 * Descriptions descriptions =
 *     titles.apply(Descriptions.parse((row, books) ->
 *         books.of(row.isbn()).words("title", row.title()).values("author", row.authors(), ";")));
 * }</pre>
 */
public final class Descriptions extends Packed {
  private static final int MAX_BOOKS_OF_A_WORD = 2_000;
  private static final Measure MEASURE = Measure.rp3beta(1, 0.3);

  private final ShelvesByBook byBook;

  private Descriptions(ShelvesByBook byBook) {
    super(
        List.of(
            byBook.blocks().toBlocks(), byBook.blocks().toSlices(), byBook.books().catalogue()));
    this.byBook = byBook;
  }

  /** The transform that lets {@code parser} describe any number of books for each element. */
  public static <T> PTransform<PCollection<T>, Descriptions> parse(
      SerializableBiConsumer<T, Builder> parser) {
    return parse(GroupByUser.create(), parser);
  }

  /** The same, in as many pieces as {@code grouping} makes of a log. */
  public static <T> PTransform<PCollection<T>, Descriptions> parse(
      GroupByUser grouping, SerializableBiConsumer<T, Builder> parser) {
    return new Composite<>(
        "Descriptions",
        List.of(),
        input ->
            new Descriptions(
                input
                    .apply(
                        Readings.parse(
                            (element, words) -> parser.accept(element, new Builder(words))))
                    .apply(grouping)
                    .apply(FanOutByBook.create().withMaxShelf(MAX_BOOKS_OF_A_WORD))));
  }

  private SimilarBooks similar(int top) {
    return SimilarBooks.by(MEASURE).withTop(top).withMinShared(1);
  }

  PCollection<Catalogue> catalogue() {
    return byBook.books().catalogue();
  }

  Described described(int neighbours) {
    return new Described(
        Side.of("DescribedBooks", catalogue()),
        byBook.apply(
            "About",
            new Composite<ShelvesByBook, PCollection<Pairs>>(
                "About",
                List.of(),
                words ->
                    similar(neighbours).rank(words, Described.packing(words.blocks().sizing())))));
  }

  PCollection<Links> links(int top) {
    return byBook.apply("About", similar(top).asLists()).signals().get(0);
  }

  /**
   * Takes the words of one book after another. Case, accents and punctuation do not tell words
   * apart.
   */
  public static final class Builder {
    private static final Pattern ACCENTS =
        Pattern.compile("(?<=[\\p{IsLatin}\\p{IsGreek}])\\p{M}+");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");

    /** Where spaces do not part words, each two letters stand for one. */
    private static final Pattern WORD =
        Pattern.compile(
            "(?=([\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}]{2}))|(?<![^ ])([^ ]{3,})");

    private final Readings.Builder readings;
    private String book = "";

    private Builder(Readings.Builder readings) {
      this.readings = readings;
    }

    /** Starts on a book. One that is started on again has the words of both times. */
    public Builder of(String book) {
      this.book = book;
      return this;
    }

    /**
     * Adds a field's values, such as authors or subjects, which any of the {@code separators} part.
     * So does "--", which libraries put between a subject's parts.
     */
    public Builder values(String field, String text, String separators) {
      for (String value :
          text.replace("--", "\0")
              .split(
                  "[\\x00"
                      + separators
                          .codePoints()
                          .mapToObj(c -> "\\x{" + Integer.toHexString(c) + "}")
                          .collect(joining())
                      + "]",
                  -1)) {
        add(field, plain(value));
      }
      return this;
    }

    /** Adds the words of a field such as a title, but for those of under three letters. */
    public Builder words(String field, String text) {
      WORD.matcher(plain(text))
          .results()
          .forEach(word -> add(field, requireNonNullElse(word.group(1), word.group())));
      return this;
    }

    private static String plain(String text) {
      String bare =
          ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD)).replaceAll("");
      return Normalizer.normalize(
          BETWEEN_WORDS.matcher(bare.toLowerCase(Locale.ROOT)).replaceAll(" ").strip(),
          Normalizer.Form.NFC);
    }

    private void add(String field, String word) {
      if (!word.isEmpty()) {
        readings.add(field + '\0' + word, book);
      }
    }
  }
}
