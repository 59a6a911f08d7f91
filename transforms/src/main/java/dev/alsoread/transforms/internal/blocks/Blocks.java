package dev.alsoread.transforms.internal.blocks;

import dev.alsoread.transforms.internal.flow.Side;
import dev.alsoread.transforms.internal.flow.Sizing;
import dev.alsoread.transforms.internal.flow.Steps;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.steps.Step;
import java.util.stream.IntStream;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Shelves addressed to blocks and slices. They are grouped anew for each use: a grouped block is
 * far too large an element for a runner to keep for a second consumer.
 */
public record Blocks(
    Side<BlockPlan> plan,
    PCollection<KV<Integer, Pairs>> toBlocks,
    PCollection<KV<Integer, Pairs>> toSlices,
    Sizing sizing) {

  /** Gives {@code step} each block: all readers of its books. */
  public <O> PCollection<O> eachBlock(String name, Step<Block, O> step) {
    return Steps.shuffle(name, toBlocks, assemble(false).andThen(step));
  }

  /** Gives {@code step} each slice: some readers of the best-sellers. */
  public <O> PCollection<O> eachSlice(String name, Step<Block, O> step) {
    return Steps.shuffle(name, toSlices, assemble(true).andThen(step));
  }

  private Step<KV<Integer, Iterable<Pairs>>, Block> assemble(boolean slices) {
    return plan.step(
        (known, out) ->
            group ->
                out.accept(
                    Block.of(
                        group.getValue(),
                        known.booksOf(slices ? BlockPlan.BEST_SELLER : group.getKey()),
                        known.catalogue().size())));
  }

  /** The step that counts the row of each book of a block. */
  public Step<Block, SharedRow> rows(@Nullable ReaderWeights weighing) {
    return plan.step(
        (known, out) -> {
          RowKernel kernel = new RowKernel(known.catalogue(), weighing);
          return block ->
              IntStream.range(0, block.books().length).mapToObj(kernel.rowsOf(block)).forEach(out);
        });
  }
}
