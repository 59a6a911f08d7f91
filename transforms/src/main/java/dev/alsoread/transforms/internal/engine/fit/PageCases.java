package dev.alsoread.transforms.internal.engine.fit;

import static java.util.Objects.requireNonNull;

import dev.alsoread.transforms.internal.engine.advise.Candidates;
import dev.alsoread.transforms.internal.engine.advise.Query;
import dev.alsoread.transforms.internal.engine.advise.Successions;
import dev.alsoread.transforms.internal.engine.advise.UserGroup;
import dev.alsoread.transforms.internal.engine.model.BookTable;
import dev.alsoread.transforms.internal.engine.model.WholeModel;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.views.ListKind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * Makes pages' cases, with a model that has not seen the held-out readings. All that were sought on
 * one page are one case.
 */
public final class PageCases {
  private static final int MOST_PAGES = 20_000;

  private PageCases() {}

  /**
   * Some pages' books, each in the high half of a long whose low half is the book that followed.
   */
  public record Followers(long[] pairs) implements Serializable {}

  public static void emit(UserGroup users, BookTable books, Consumer<Followers> out) {
    LongArrayList pairs = new LongArrayList();
    users.forEach(
        books.codes(),
        batch -> user -> Query.EMPTY,
        user ->
            Successions.of(
                user,
                books.codes(),
                (page, next) -> {
                  if (page >= 0) {
                    pairs.add((long) page << Integer.SIZE | Integer.toUnsignedLong(next));
                  }
                }));
    for (int from = 0; from < pairs.size(); from += 1 << 16) {
      out.accept(
          new Followers(
              pairs.subList(from, Math.min(pairs.size(), from + (1 << 16))).toLongArray()));
    }
  }

  public static List<Case> of(Iterable<Followers> parts, WholeModel model) {
    BookTable books = model.books();
    Map<Integer, IntArrayList> byPage = new HashMap<>();
    parts.forEach(
        part ->
            Arrays.stream(part.pairs)
                .forEach(
                    pair ->
                        byPage
                            .computeIfAbsent(
                                (int) (pair >>> Integer.SIZE), page -> new IntArrayList())
                            .add((int) pair)));
    Candidates candidates = Candidates.of(model, ListKind.PAGES);
    ToLongFunction<Integer> hash =
        page -> Cases.hashOf(books.codes().texts().get(page, new Slice()));
    return byPage.keySet().stream()
        .sorted(Comparator.comparingLong(hash).thenComparing(page -> page))
        .limit(Math.min(MOST_PAGES, Cases.thatFit(books.design().features(ListKind.PAGES))))
        .map(
            page ->
                of(
                    hash.applyAsLong(page),
                    page,
                    requireNonNull(byPage.get(page)).intStream().sorted().toArray(),
                    books,
                    candidates))
        .toList();
  }

  private static Case of(long hash, int page, int[] next, BookTable books, Candidates candidates) {
    Query query = Query.ofBooks(new int[] {page}, books, null);
    byte[] levels = candidates.find(query, Findings.TOP, book -> book != page);
    IntList found = candidates.books();
    IntList lately =
        IntList.of(
            Arrays.stream(books.popular())
                .filter(book -> book != page)
                .limit(Findings.TOP)
                .toArray());
    return new Case(
        hash,
        Integer.toString(page),
        candidates.cohort(query),
        levels,
        Arrays.stream(next).map(found::indexOf).filter(place -> place >= 0).toArray(),
        next.length,
        Arrays.stream(next).map(lately::indexOf).filter(rank -> rank >= 0).toArray(),
        true);
  }
}
