package dev.alsoread.transforms.internal.coreaders;

import dev.alsoread.transforms.internal.blocks.BestSeller;
import dev.alsoread.transforms.internal.blocks.SharedRow;
import dev.alsoread.transforms.internal.packed.Texts;
import java.util.stream.IntStream;

/**
 * What all readings of one book have in common.
 *
 * @param readers the book's readers by id, or enough of the first, as indexes into {@code names}
 */
record Circle(SharedRow row, Texts names, int[] readers) {
  static Circle of(BestSeller whole) {
    return new Circle(
        whole.row(), whole.readers(), IntStream.range(0, whole.readers().size()).toArray());
  }
}
