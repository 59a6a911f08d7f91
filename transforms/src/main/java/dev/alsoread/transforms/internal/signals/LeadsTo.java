package dev.alsoread.transforms.internal.signals;

import dev.alsoread.transforms.internal.blocks.Block;
import dev.alsoread.transforms.internal.blocks.Weighing;
import dev.alsoread.transforms.internal.catalogue.Catalogue;
import dev.alsoread.transforms.internal.packed.Slice;

/** The targets of those who did anything with this book. */
record LeadsTo() implements Weighing {
  @Override
  public Adder in(Block block, Catalogue catalogue) {
    boolean hasTargets = Labels.hasTargets(block);
    Slice targets = new Slice();
    return (slot, sums) -> {
      for (int i = block.readers().from(slot); hasTargets && i < block.readers().to(slot); i++) {
        int user = block.readers().values()[i];
        Labels.targets(block, user, targets);
        for (int place = 0; place < block.shelfSize(user); place++) {
          sums[block.shelves().get(block.shelfFrom(user) + place)] += targets.at(place);
        }
      }
    };
  }
}
