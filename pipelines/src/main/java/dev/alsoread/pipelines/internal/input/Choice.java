package dev.alsoread.pipelines.internal.input;

import dev.alsoread.pipelines.internal.formats.TableFile;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The columns to read of one file.
 *
 * @param chosen the file's columns that the pipeline wants, in its order
 * @param tested the file's column for each condition
 * @param carriesAll whether every column is to be kept, so that an unexpected one is a loss
 */
record Choice(TableFile file, int[] chosen, int[] tested, boolean carriesAll)
    implements Serializable {

  /** The columns to read. One past the last stands for any that the file's first rows lack. */
  BitSet needed() {
    BitSet needed = new BitSet();
    IntStream.concat(Arrays.stream(chosen), Arrays.stream(tested)).forEach(needed::set);
    needed.set(file.columns().size(), carriesAll);
    return needed;
  }
}
