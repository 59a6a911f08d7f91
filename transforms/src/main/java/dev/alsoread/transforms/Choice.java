package dev.alsoread.transforms;

import dev.alsoread.transforms.internal.engine.advise.Request;
import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.views.Repeats;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Recommender} is to choose one list from, and how long it is. All of it applies
 * before the cut to the top.
 *
 * <pre>{@code
 * Choice choice = Choice.top(5).excluding(List.of("B07")).where(inStock::contains);
 * List<Suggestion> list = recommender.cart(List.of("B01"), choice, Suggestion::listOf);
 * }</pre>
 */
public final class Choice {
  private final int top;
  private final List<String> excluded;
  private final @Nullable List<String> among;
  private final @Nullable Predicate<String> test;

  private Choice(
      int top,
      List<String> excluded,
      @Nullable List<String> among,
      @Nullable Predicate<String> test) {
    this.top = top;
    this.excluded = excluded;
    this.among = among;
    this.test = test;
  }

  /** Up to so many of all books. */
  public static Choice top(int top) {
    return new Choice(Checks.atLeast(1, "top", top), List.of(), null, null);
  }

  /** Leaves out these books, in any edition. */
  public Choice excluding(Collection<String> books) {
    return new Choice(top, List.copyOf(books), among, test);
  }

  /**
   * Ranks just these books, such as the results of a search: every one that the model knows and the
   * rules allow, even with no tie.
   */
  public Choice among(Collection<String> books) {
    return new Choice(top, excluded, List.copyOf(books), test);
  }

  /** Offers only the books whose id passes. It is asked about each at most once for a list. */
  public Choice where(Predicate<String> test) {
    return new Choice(top, excluded, among, test);
  }

  Request request(Dictionary books, Repeats repeats) {
    int[] only = among == null ? null : codes(among, books);
    IntPredicate mayOffer =
        only == null ? book -> true : book -> Arrays.binarySearch(only, book) >= 0;
    return new Request(
        top,
        test == null ? mayOffer : mayOffer.and(remembering(test, books)),
        repeats,
        codes(excluded, books),
        only);
  }

  private static IntPredicate remembering(Predicate<String> test, Dictionary books) {
    BitSet asked = new BitSet();
    BitSet passes = new BitSet();
    return book -> {
      if (!asked.get(book)) {
        asked.set(book);
        passes.set(book, test.test(books.texts().string(book)));
      }
      return passes.get(book);
    };
  }

  private static int[] codes(List<String> ids, Dictionary books) {
    return ids.stream()
        .mapToInt(id -> books.find(Slice.of(id)))
        .filter(code -> code != Dictionary.ABSENT)
        .sorted()
        .toArray();
  }
}
