package dev.alsoread.transforms.internal.similar;

import dev.alsoread.transforms.internal.blocks.BlockPlan;
import dev.alsoread.transforms.internal.blocks.SharedRow;
import dev.alsoread.transforms.internal.flow.Side;
import dev.alsoread.transforms.steps.Step;
import java.io.Serializable;

/** How a book's row is scored, and cut to its best few. */
public record Ranking(Formula formula, int top, int minShared) implements Serializable {
  public Step<SharedRow, Neighbours> step(Side<BlockPlan> plan) {
    return plan.step(
        (known, out) -> {
          Neighbours neighbours = new Neighbours(known.catalogue(), this);
          return row -> out.accept(neighbours.rank(row, 0));
        });
  }
}
