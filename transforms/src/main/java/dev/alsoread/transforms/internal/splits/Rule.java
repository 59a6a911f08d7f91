package dev.alsoread.transforms.internal.splits;

import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.internal.shelves.Events;
import dev.alsoread.transforms.internal.shelves.ShelfBatch;
import it.unimi.dsi.fastutil.HashCommon;

/** Tells held-out readings from the others. */
public interface Rule {
  /** The test that the batch's held-out events pass. */
  Events.Test heldOutOf(ShelfBatch batch);

  /** Holds out a share of the (user, book) pairs, by their hash. */
  static Rule hashed(double share, int seed) {
    long salt = HashCommon.murmurHash3(seed + 0x9E3779B97F4A7C15L);
    Slice id = new Slice();
    return batch ->
        (user, event) -> {
          long ofUser = HashCommon.murmurHash3(salt ^ batch.users().get(user, id).fingerprint());
          long book = batch.books().get(batch.events().books().values()[event], id).fingerprint();
          return (HashCommon.murmurHash3(ofUser + book) >>> 11) * 0x1p-53 < share;
        };
  }

  /** Holds out what happened at this time or later. */
  static Rule from(double time) {
    return batch -> (user, event) -> batch.events().time(event) >= time;
  }
}
