package dev.alsoread.transforms.internal.engine.advise;

import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.model.Links;
import dev.alsoread.transforms.internal.engine.model.Lists;
import dev.alsoread.transforms.internal.engine.model.WholeModel;
import dev.alsoread.transforms.views.ListKind;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/**
 * Candidates that must be tied to a book of the query, by readers, by orders or by the catalogue.
 * Being popular is no tie.
 */
abstract class TiedCandidates extends Candidates {
  /**
   * A catalogue ties nearly every book to hundreds, by a publisher or a broad subject. It counts
   * only if a walk over its words gets from the one book to the other this often.
   */
  private static final float LEAST_LIKENESS = 0.01f;

  /** So many points double a chance. */
  private static final float LEAST_GAIN = 0.7f;

  private static final int INDIRECT = -1;
  private static final int DESCRIBED = 1;

  final Links links = new Links();
  private final Lists sharing;
  private final Scorer.Reason bySharing;
  private final List<Lists> describing;

  /** For each book: 0 if it is not tied, one of the constants, or 1 more than what it shares. */
  private final int[] ties;

  private final IntArrayList tied = new IntArrayList();
  private final Int2DoubleOpenHashMap likeness = new Int2DoubleOpenHashMap();

  TiedCandidates(WholeModel model, ListKind kind, boolean isByOrders) {
    super(model, kind);
    sharing = Lists.open(isByOrders ? Design.SHARED_ORDERS : Design.SHARED, model.shards());
    bySharing = isByOrders ? Scorer.Reason.ORDERS : Scorer.Reason.READERS;
    describing =
        features.signals().stream()
            .filter(signal -> Design.Tie.of(signal) == Design.Tie.CATALOGUE)
            .map(signal -> Lists.open(signal, model.shards()))
            .toList();
    ties = new int[table.size()];
  }

  /** Takes the tied books with the most votes as the candidates. */
  final void nominate(Query query, int wanted, IntPredicate mayOffer) {
    tied.forEach(book -> ties[book] = 0);
    tied.clear();
    for (int book : query.books()) {
      tieByCatalogue(book);
      tieBySharing(book);
    }
    votes.nominate(
        query,
        wanted,
        votes.isLimited() ? mayOffer : book -> ties[book] != 0 && mayOffer.test(book));
  }

  private void tieByCatalogue(int own) {
    likeness.clear();
    for (Lists lists : describing) {
      for (int at = 0, end = lists.get(own, links).end(); at < end; at += Links.BYTES) {
        int book = Links.neighbour(links.bytes(), at);
        float share = Links.share(links.bytes(), at);
        if (likeness.addTo(book, share) + share >= LEAST_LIKENESS) {
          tie(book, DESCRIBED);
        }
      }
    }
  }

  private void tieBySharing(int own) {
    boolean isWhole = true;
    for (int at = 0, end = sharing.get(own, links).end(); at < end; at += Links.COUNT_BYTES) {
      int book = Links.neighbour(links.bytes(), at);
      if (book == own) {
        isWhole = false;
      } else {
        tie(book, 1 + Links.count(links.bytes(), at));
      }
    }
    // Otherwise a book might be said to share no reader, when it shares many.
    if (isWhole) {
      findIndirect(own, book -> tie(book, INDIRECT));
    }
  }

  /** Gives the books that are tied to one only by way of others, if such ties count. */
  void findIndirect(int own, IntConsumer out) {}

  private void tie(int book, int how) {
    if (ties[book] == 0) {
      tied.add(book);
      ties[book] = how;
    } else {
      ties[book] = Math.max(ties[book], how);
    }
  }

  final boolean hasCatalogue() {
    return !describing.isEmpty();
  }

  /**
   * The log must have shown that a tie by the catalogue matters. Otherwise a best-seller would be
   * on the page of every book from its publisher.
   */
  @Override
  IntPredicate listable(float[] chances, Points points) {
    float[] byCatalogue =
        points.of(features.votes() - describing.size() * features.weighings(), features.votes());
    return place -> ties[books().getInt(place)] != DESCRIBED || byCatalogue[place] >= LEAST_GAIN;
  }

  @Override
  final int sharedReaders(int book) {
    return Math.max(0, ties[book] - 1);
  }

  @Override
  final Optional<Scorer.Reason> reason(int book) {
    if (ties[book] == 0 && !features.hasRest()) {
      return Optional.of(Scorer.Reason.POPULARITY);
    }
    return Optional.of(ties[book] == DESCRIBED ? Scorer.Reason.CATALOGUE : bySharing);
  }
}
