package dev.alsoread.transforms.internal.engine.fit;

import dev.alsoread.transforms.internal.engine.count.Catalogue;
import dev.alsoread.transforms.internal.engine.count.Formula;
import dev.alsoread.transforms.internal.engine.count.Weighing;
import dev.alsoread.transforms.internal.engine.count.WeightScorer;
import java.util.List;

/** A sum, held back by a power of the other book's readers. */
public record Damped(Weighing sum, double power) implements Formula {
  @Override
  public List<Weighing> weighing() {
    return List.of(sum);
  }

  @Override
  public Scorer scorer(Catalogue catalogue) {
    return new WeightScorer(readers -> 1, catalogue.readersToThe(-power));
  }
}
