package dev.alsoread.transforms.rules;

import dev.alsoread.transforms.internal.engine.packed.Spelling;
import java.util.Arrays;
import java.util.List;
import org.apache.beam.sdk.transforms.SerializableFunction;

/**
 * On a book's page, shows only books with the page's own value, in spite of case, accents and
 * punctuation. A page with none shows books with none. A cart shows those with the value of any of
 * its books. A user's list is not affected.
 *
 * @param <T> a row of the catalogue
 */
public final class SameAs<T> implements Rule<T> {
  private final SerializableFunction<T, String> value;

  private SameAs(SerializableFunction<T, String> value) {
    this.value = value;
  }

  /** The same value as the page's, such as its language or audience. */
  public static <T> SameAs<T> of(SerializableFunction<T, String> value) {
    return new SameAs<>(value);
  }

  @Override
  public List<String> valuesOf(T row) {
    String key = Spelling.key(value.apply(row));
    return key.isEmpty() ? List.of() : List.of(key);
  }

  @Override
  public Judge judge(BookValues books) {
    return new Judge() {
      private boolean applies;
      private int[] wanted = {};

      private int valueOf(int book) {
        return books.count(book) == 0 ? -1 : books.value(book, 0);
      }

      @Override
      public void start(int[] had, boolean isPage) {
        applies = isPage;
        wanted = isPage ? Arrays.stream(had).map(this::valueOf).sorted().toArray() : wanted;
      }

      @Override
      public boolean mayShow(int book) {
        return !applies || Arrays.binarySearch(wanted, valueOf(book)) >= 0;
      }
    };
  }
}
