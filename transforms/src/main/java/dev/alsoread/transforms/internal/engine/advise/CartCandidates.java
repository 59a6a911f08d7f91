package dev.alsoread.transforms.internal.engine.advise;

import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.model.WholeModel;
import dev.alsoread.transforms.views.ListKind;
import java.util.function.IntPredicate;

/**
 * A cart's candidates: the books that have been in an order with its own, or are described alike.
 */
final class CartCandidates extends TiedCandidates {
  CartCandidates(WholeModel model) {
    super(model, ListKind.CARTS, model.books().design().hasOrders());
  }

  @Override
  public byte[] find(Query query, int wanted, IntPredicate mayOffer) {
    nominate(query, wanted, mayOffer);
    byte[] levels = votes.levels(books().size());
    votes.addTraits(levels, books().size(), features.traits());
    return levels;
  }

  @Override
  public int cohort(Query query) {
    return Design.cohort(query.books().length);
  }
}
