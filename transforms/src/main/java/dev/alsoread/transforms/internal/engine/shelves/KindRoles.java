package dev.alsoread.transforms.internal.engine.shelves;

import dev.alsoread.transforms.internal.engine.packed.IntLists;
import java.io.Serializable;
import java.util.List;

/**
 * What each kind of event is to the suggestions.
 *
 * @param targets the kinds that are predicted and tested; if there is none, all are
 * @param offeredAgain the kinds that do not make a book the user's own
 */
public record KindRoles(List<String> targets, List<String> offeredAgain) implements Serializable {
  public static final KindRoles NONE = new KindRoles(List.of(), List.of());

  public boolean isTarget(String kind) {
    return targets.isEmpty() || targets.contains(kind);
  }

  public boolean makesOwn(String kind) {
    return !offeredAgain.contains(kind);
  }

  /** The test that the counted events of a target kind pass. */
  public Events.Test targetsOf(Events events) {
    List<Boolean> byKind = events.kindNames().strings().stream().map(this::isTarget).toList();
    return (user, event) -> events.isCounted(event) && byKind.get(events.kindIndex(event));
  }

  /**
   * The batch with only its targets counted. Another event is kept if it makes its book the user's
   * own.
   */
  public ShelfBatch countTargets(ShelfBatch batch) {
    Events all = batch.events();
    Events.Test isTarget = targetsOf(all);
    Events.Builder kept = new Events.Builder(all.kindNames());
    for (int user = 0; user < all.books().count(); user++) {
      for (int event = all.books().from(user); event < all.books().to(user); event++) {
        boolean counts = isTarget.passes(user, event);
        if (counts || !all.isCounted(event) || makesOwn(all.kind(event))) {
          kept.copy(
              all,
              event,
              all.books().values()[event],
              counts ? all.kindIndex(event) : ~all.kindIndex(event));
        }
      }
      kept.endUser();
    }
    return ShelfBatch.of(batch.users(), batch.books(), kept.build());
  }

  /** The books that are each user's own. */
  public IntLists own(ShelfBatch batch) {
    Events all = batch.events();
    List<Boolean> byKind = all.kindNames().strings().stream().map(this::makesOwn).toList();
    return all.booksOf((user, event) -> !all.isCounted(event) || byKind.get(all.kindIndex(event)));
  }
}
