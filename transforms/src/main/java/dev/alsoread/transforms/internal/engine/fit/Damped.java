package dev.alsoread.transforms.internal.engine.fit;

import dev.alsoread.transforms.internal.engine.count.Catalogue;
import dev.alsoread.transforms.internal.engine.count.Formula;
import dev.alsoread.transforms.internal.engine.count.Weighing;
import java.util.List;

/** A sum, held back by a power of the other book's readers. */
public record Damped(Weighing sum, double power) implements Formula {
  @Override
  public List<Weighing> weighing() {
    return List.of(sum);
  }

  @Override
  public Scorer scorer(Catalogue catalogue) {
    double[] penalty = catalogue.readersToThe(-power);
    return new Scorer() {
      @Override
      public void start(int readers) {}

      @Override
      public double score(int shared, long weight, int other, float floor) {
        return penalty[other] * (double) weight;
      }
    };
  }
}
