package dev.alsoread.transforms.internal.recommend;

import dev.alsoread.transforms.internal.packed.Dictionary;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * What is offered, and to whom.
 *
 * @param users the only users to make lists for, or null for any
 * @param candidates the only books to offer, or null for any
 */
public record Offer(
    int top, int neighbours, @Nullable Dictionary users, @Nullable Dictionary candidates)
    implements Serializable {
  BitSet offerable(Dictionary codes) {
    BitSet offerable = new BitSet();
    if (candidates == null) {
      offerable.set(0, codes.size());
    } else {
      Arrays.stream(codes.findAll(candidates.texts()))
          .filter(book -> book >= 0)
          .forEach(offerable::set);
    }
    return offerable;
  }
}
