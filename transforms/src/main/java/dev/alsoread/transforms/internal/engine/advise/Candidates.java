package dev.alsoread.transforms.internal.engine.advise;

import dev.alsoread.transforms.internal.engine.model.BookTable;
import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.model.Features;
import dev.alsoread.transforms.internal.engine.model.Lists;
import dev.alsoread.transforms.internal.engine.model.WholeModel;
import dev.alsoread.transforms.views.ListKind;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * Finds the candidates of one kind of list, and their {@link Features}. Reused from query to query.
 */
public abstract class Candidates {
  /** About the most that a query has. */
  public static final int USUAL = Votes.VOTED + Votes.POPULAR;

  final BookTable table;
  final Features features;
  final Votes votes;

  Candidates(WholeModel model, ListKind kind) {
    table = model.books();
    features = table.design().features(kind);
    votes =
        new Votes(
            table,
            features.signals().stream()
                .map(name -> Lists.open(name, model.shards()))
                .toArray(Lists[]::new),
            // One book's or a cart's lists are few, and a cart has signals of its own.
            Lists.open(
                Design.MERGED,
                kind == ListKind.PAGES || kind == ListKind.CARTS ? List.of() : model.shards()),
            features);
  }

  /** What a range of channels adds to each candidate's score. */
  interface Points {
    float[] of(int fromChannel, int toChannel);
  }

  public static Candidates of(WholeModel model, ListKind kind) {
    return switch (kind) {
      case USERS -> new UserCandidates(model);
      case PAGES -> new PageCandidates(model);
      case CARTS -> new CartCandidates(model);
      case REPEATS -> new RepeatCandidates(model, true);
    };
  }

  /**
   * Finds at least {@code wanted} candidates if there are so many, and returns their levels, a
   * channel at a time.
   */
  public abstract byte[] find(Query query, int wanted, IntPredicate mayOffer);

  /** That of the query which was found last. Queries of one cohort share their weights. */
  public abstract int cohort(Query query);

  /** The test of a candidate's place that it must pass to be listed, once weights are learnt. */
  IntPredicate listable(float[] chances, Points points) {
    return place -> true;
  }

  /** How many readers a candidate shares with a page's book. */
  int sharedReaders(int book) {
    return 0;
  }

  /** What a candidate owes its place to, if that does not depend on its score. */
  Optional<Scorer.Reason> reason(int book) {
    return Optional.empty();
  }

  public final IntList books() {
    return votes.books();
  }
}
