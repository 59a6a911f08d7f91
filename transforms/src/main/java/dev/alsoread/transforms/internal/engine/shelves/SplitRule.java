package dev.alsoread.transforms.internal.engine.shelves;

import dev.alsoread.transforms.internal.engine.packed.IdOrder;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.steps.Refusal;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tells what a model may learn from, from what is held out. */
public interface SplitRule {
  /** The test that the batch's held-out readings pass. */
  Events.When heldOutOf(ShelfBatch batch);

  default ShelfBatch training(ShelfBatch batch) {
    return batch.selectTimes(heldOutOf(batch).negate());
  }

  /**
   * The held-out targets, and with {@code hasRepeats} those too that are also in the training part.
   * Other held-out events are in neither part.
   */
  default ShelfBatch test(ShelfBatch batch, KindRoles roles, boolean hasRepeats) {
    Events.When isHeldOut = heldOutOf(batch);
    Events.Test isTarget = roles.targetsOf(batch.events());
    return hasRepeats
        ? batch.selectTimes(
            (user, event, time, order) ->
                isTarget.passes(user, event) && isHeldOut.passes(user, event, time, order))
        : batch.select(
            (user, event) ->
                isTarget.passes(user, event) && batch.events().always(user, event, isHeldOut));
  }

  /** Holds out a share of the (user, book) pairs, by their hash. Their evidence stays. */
  static SplitRule hashed(double share, long seed, KindRoles roles) {
    long salt = HashCommon.murmurHash3(seed + 0x9E3779B97F4A7C15L);
    Slice id = new Slice();
    return batch -> {
      Events events = batch.events();
      Events.Test isTarget = roles.targetsOf(events);
      return (user, event, time, order) ->
          (batch.hash(salt, user, events.books().values()[event], id) >>> 11) * 0x1p-53 < share
              && (isTarget.passes(user, event) || !events.isCounted(event));
    };
  }

  /** Holds out a share of the orders, by their hash. */
  static SplitRule hashedOrders(double share, long seed) {
    long salt = HashCommon.murmurHash3(seed + 0x9E3779B97F4A7C15L);
    Slice id = new Slice();
    return batch ->
        (user, event, time, order) ->
            (Basket.hash(salt, batch.users().get(user, id), time, order) >>> 11) * 0x1p-53 < share;
  }

  /** Holds out what happened at this time or later. */
  static SplitRule from(double cut) {
    return batch -> (user, event, time, order) -> time >= cut;
  }

  /** Holds out each user's last order of targets, and all that followed. Guests keep theirs. */
  static SplitRule lastOrder(KindRoles roles) {
    return batch -> {
      Events.Test isTarget = roles.targetsOf(batch.events());
      List<Optional<Basket>> last =
          IntStream.range(0, batch.users().size())
              .mapToObj(
                  user ->
                      Basket.of(batch.events(), user, isTarget).stream()
                          .filter(basket -> !batch.isGuest(user))
                          .reduce((earlier, later) -> later))
              .toList();
      last.forEach(basket -> basket.map(Basket::time).ifPresent(SplitRule::checked));
      return (user, event, time, order) ->
          last.get(user).filter(basket -> !basket.follows(time, order)).isPresent();
    };
  }

  /**
   * Holds out each user's last target, of equally late ones the last by id, and all that followed.
   */
  static SplitRule last(KindRoles roles) {
    return batch -> {
      Events events = batch.events();
      Events.Test isTarget = roles.targetsOf(events);
      int[] idPlaces = IdOrder.places(IdOrder.sort(batch.books()));
      int[] books = events.books().values();
      int[] last = new int[batch.users().size()];
      Arrays.setAll(
          last,
          user ->
              IntStream.range(events.books().from(user), events.books().to(user))
                  .filter(event -> isTarget.passes(user, event))
                  .reduce(
                      (a, b) ->
                          checked(events.time(a)) > checked(events.time(b))
                                  || (events.time(a) == events.time(b)
                                      && idPlaces[books[a]] > idPlaces[books[b]])
                              ? a
                              : b)
                  .orElse(-1));
      return (user, event, time, order) ->
          last[user] >= 0
              && !batch.isGuest(user)
              && (events.time(event) > events.time(last[user])
                  || (books[event] == books[last[user]]
                      && (isTarget.passes(user, event) || !events.isCounted(event))));
    };
  }

  static double checked(double time) {
    if (Double.isNaN(time)) {
      throw new Refusal(
          "A reading has no time, so the latest cannot be held out. Give every reading a time, or"
              + " hold out at random.");
    }
    return time;
  }
}
