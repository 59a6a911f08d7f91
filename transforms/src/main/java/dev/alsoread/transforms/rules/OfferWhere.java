package dev.alsoread.transforms.rules;

import java.util.List;
import org.apache.beam.sdk.transforms.SerializableFunction;

/**
 * Offers only books whose row passes a test. A book with no row does not.
 *
 * @param <T> a row of the catalogue
 */
public final class OfferWhere<T> implements Rule<T> {
  private final SerializableFunction<T, Boolean> test;

  private OfferWhere(SerializableFunction<T, Boolean> test) {
    this.test = test;
  }

  /** Only the books that pass, such as those in stock. */
  public static <T> OfferWhere<T> of(SerializableFunction<T, Boolean> test) {
    return new OfferWhere<>(test);
  }

  @Override
  public List<String> valuesOf(T row) {
    return test.apply(row) ? List.of("passes") : List.of();
  }

  @Override
  public Judge judge(BookValues books) {
    return new Judge() {
      @Override
      public boolean mayShow(int book) {
        return books.count(book) > 0;
      }
    };
  }
}
