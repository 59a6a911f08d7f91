package dev.alsoread.transforms.internal.engine.advise;

import dev.alsoread.transforms.internal.engine.model.BookTable;
import dev.alsoread.transforms.internal.engine.model.WholeModel;
import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.rules.RuleFilter;
import dev.alsoread.transforms.internal.engine.rules.RuleIndex;
import dev.alsoread.transforms.internal.engine.shelves.ShelfBatch;
import dev.alsoread.transforms.views.ListKind;
import dev.alsoread.transforms.views.Repeats;
import dev.alsoread.transforms.views.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes lists from a model, under any rules. It is for one thread, and a list is valid until the
 * next is made.
 */
public final class Adviser {
  private final BookTable table;
  private final @Nullable RuleIndex rules;
  private final @Nullable RuleFilter filter;
  private final WholeModel model;
  private final Map<Use, Scorer> scorers = new HashMap<>();
  private final Advice advice;

  /** False between lists. */
  private final boolean[] isBarred;

  private record Use(ListKind kind, Repeats repeats) {}

  public Adviser(WholeModel model, @Nullable RuleIndex rules) {
    table = model.books();
    this.rules = rules;
    filter = rules == null ? null : new RuleFilter(rules);
    this.model = model;
    advice = new Advice(books(), rules, table.readBooks());
    isBarred = new boolean[books().size()];
  }

  /** The books that a list may name. Those of the model keep their codes. */
  public Dictionary books() {
    return rules == null ? table.codes() : rules.codes();
  }

  public IntFunction<Query> queries(ShelfBatch batch) {
    return Query.of(batch, table, rules, model.isFitted());
  }

  public Advice forUser(Text user, Query query, Request request) {
    return make(new Use(request.repeats().lists(), request.repeats()), user, query, request);
  }

  /** The page of one of the {@link #books}, or of an unknown one. An edition has its work's. */
  public Advice forBook(int book, Request request) {
    return forBooks(ListKind.PAGES, new int[] {book}, request);
  }

  /** What an order of these books still lacks. */
  public Advice forCart(int[] books, Request request) {
    return forBooks(ListKind.CARTS, books, request);
  }

  private Advice forBooks(ListKind kind, int[] books, Request request) {
    return make(
        new Use(kind, Repeats.NEVER), Text.of(""), Query.ofBooks(books, table, rules), request);
  }

  private Advice make(Use use, Text user, Query query, Request request) {
    Scorer scorer =
        scorers.computeIfAbsent(
            use,
            unused ->
                model.isFitted()
                    ? new FittedScorer(model, model.card(use.kind), use.repeats)
                    : new VoteScorer(model, use.kind, use.repeats));
    boolean offersOwn = use.repeats != Repeats.NEVER;
    int[] excluded = request.excluded();
    int[] among = request.among();
    scorer.start(query, among == null ? null : Query.ofBooks(among, table, rules).books());
    advice.start(user, query, offersOwn, scorer);
    bar(query.barred(), true);
    bar(query.own(), !offersOwn);
    bar(excluded, true);
    IntPredicate mayOffer = request.mayOffer();
    if (filter == null) {
      int size = scorer.rank(request.top(), book -> !isBarred[book] && mayOffer.test(book));
      for (int rank = 0; rank < size; rank++) {
        advice.add(rank, scorer.code(rank));
      }
    } else {
      boolean isPage = use.kind == ListKind.PAGES || use.kind == ListKind.CARTS;
      filter.start(query.had(), excluded, isPage, mayOffer);
      if (offersOwn) {
        filter.offerAgain(query::owns, query.editions());
      }
      filter.cut(scorer, book -> !isBarred[book], request.top());
      for (int place = 0; place < filter.size(); place++) {
        advice.add(filter.entry(place), filter.book(place));
      }
    }
    Stream.of(query.barred(), query.own(), excluded).forEach(books -> bar(books, false));
    return advice;
  }

  private void bar(int[] books, boolean value) {
    for (int book : books) {
      isBarred[book] = value;
    }
  }
}
