package dev.alsoread.transforms.internal.splits;

import dev.alsoread.transforms.internal.packed.IdOrder;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.internal.shelves.Events;
import dev.alsoread.transforms.internal.shelves.KindRoles;
import dev.alsoread.transforms.internal.shelves.ShelfBatch;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Tells what a model may learn from, from what is held out. */
public interface Rule {
  /** The test that the batch's held-out events pass. */
  Events.Test heldOutOf(ShelfBatch batch);

  default ShelfBatch training(ShelfBatch batch) {
    Events.Test isHeldOut = heldOutOf(batch);
    return batch.select((user, event) -> !isHeldOut.passes(user, event));
  }

  /** The held-out targets. Other held-out events are in neither part. */
  default ShelfBatch test(ShelfBatch batch, KindRoles roles) {
    Events.Test isHeldOut = heldOutOf(batch);
    Events.Test isTarget = roles.targetsOf(batch.events());
    return batch.select(
        (user, event) -> isTarget.passes(user, event) && isHeldOut.passes(user, event));
  }

  /** Holds out a share of the (user, book) pairs, by their hash. Their evidence stays. */
  static Rule hashed(double share, long seed, KindRoles roles) {
    long salt = HashCommon.murmurHash3(seed + 0x9E3779B97F4A7C15L);
    Slice id = new Slice();
    return batch -> {
      Events events = batch.events();
      Events.Test isTarget = roles.targetsOf(events);
      return (user, event) ->
          (batch.hash(salt, user, events.books().values()[event], id) >>> 11) * 0x1p-53 < share
              && (isTarget.passes(user, event) || !events.isCounted(event));
    };
  }

  /** Holds out what happened at this time or later. */
  static Rule from(double time) {
    return batch -> (user, event) -> batch.events().time(event) >= time;
  }

  /**
   * Holds out each user's last target, of equally late ones the last by id, and all that followed.
   */
  static Rule last(KindRoles roles) {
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
                          TimeCut.checked(events.time(a)) > TimeCut.checked(events.time(b))
                                  || (events.time(a) == events.time(b)
                                      && idPlaces[books[a]] > idPlaces[books[b]])
                              ? a
                              : b)
                  .orElse(-1));
      return (user, event) ->
          last[user] >= 0
              && (events.time(event) > events.time(last[user])
                  || (books[event] == books[last[user]]
                      && (isTarget.passes(user, event) || !events.isCounted(event))));
    };
  }
}
