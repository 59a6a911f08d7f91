package dev.alsoread.transforms.internal.similar;

import dev.alsoread.transforms.internal.blocks.BlockPlan;
import dev.alsoread.transforms.internal.blocks.Blocks;
import dev.alsoread.transforms.internal.blocks.SharedRow;
import dev.alsoread.transforms.internal.flow.Side;
import dev.alsoread.transforms.steps.Step;
import java.io.Serializable;
import org.apache.beam.sdk.values.PCollection;

/** How a book's row is scored, and cut to its best few. */
public record Ranking(Formula formula, int top, int minShared) implements Serializable {
  /** Gives {@code step} each book's list. */
  public <O> PCollection<O> eachList(String name, Blocks blocks, Step<? super Neighbours, O> step) {
    return blocks.eachRow(name, formula.weighing(), step(blocks.plan()).andThen(step));
  }

  private Step<SharedRow, Neighbours> step(Side<BlockPlan> plan) {
    return plan.step(
        (known, out) -> {
          Neighbours neighbours = new Neighbours(known.catalogue(), this);
          return row -> out.accept(neighbours.rank(row, 0));
        });
  }
}
