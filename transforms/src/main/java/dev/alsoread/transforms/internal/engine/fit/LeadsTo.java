package dev.alsoread.transforms.internal.engine.fit;

import dev.alsoread.transforms.internal.engine.count.Block;
import dev.alsoread.transforms.internal.engine.count.Catalogue;
import dev.alsoread.transforms.internal.engine.count.Weighing;
import dev.alsoread.transforms.internal.engine.packed.Slice;

/** The targets of those who did anything with this book. */
public record LeadsTo() implements Weighing {
  @Override
  public Adder in(Block block, Catalogue catalogue) {
    boolean hasTargets = Labels.hasTargets(block);
    Slice targets = new Slice();
    return (slot, from, to, sums) -> {
      for (int i = from; hasTargets && i < to; i++) {
        int user = block.readers().values()[i];
        Labels.targets(block, user, targets);
        for (int place = 0; place < block.shelfSize(user); place++) {
          sums[block.shelves().get(block.shelfFrom(user) + place)] += targets.at(place);
        }
      }
    };
  }
}
