package dev.alsoread.transforms.rules;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.SerializableFunction;

/**
 * Rules for the books of one catalogue.
 *
 * <pre>{@code
 * Rules<Title> rules =
 *     Rules.of(Title::isbn)
 *         .and(Works.by(title -> List.of(title.text(), title.author())))
 *         .and(MaxPer.of(2, title -> List.of(title.author())))
 *         .and(Series.inTitle(Title::text))
 *         .and(OfferWhere.of(Title::isInStock));
 * }</pre>
 *
 * <p>A list takes entries in the order of their scores, and passes over those that break a rule. So
 * it is short only when no more books qualify.
 *
 * @param <T> a row of the catalogue
 */
public final class Rules<T> implements Serializable {
  private final SerializableFunction<T, String> book;
  private final List<Rule<? super T>> all;

  private Rules(SerializableFunction<T, String> book, List<Rule<? super T>> all) {
    this.book = book;
    this.all = all;
  }

  /** No rule yet, for rows that are about this book. */
  public static <T> Rules<T> of(SerializableFunction<T, String> book) {
    return new Rules<>(book, List.of());
  }

  /** These rules and one more. Their order does not matter. There can be one {@link Works}. */
  public Rules<T> and(Rule<? super T> rule) {
    if (rule instanceof Works<?> && hasWorks()) {
      throw new IllegalArgumentException(
          "A book is an edition of one work, so give one Works, with all its values.");
    }
    return new Rules<>(
        book, Stream.<Rule<? super T>>concat(all.stream(), Stream.of(rule)).toList());
  }

  /** Whether one of the rules makes books editions of works. */
  public boolean hasWorks() {
    return all.stream().anyMatch(Works.class::isInstance);
  }

  /** The id of the book that a row is about. */
  public String bookOf(T row) {
    return book.apply(row);
  }

  /** The rules, in the order given. */
  public List<Rule<? super T>> asList() {
    return all;
  }
}
