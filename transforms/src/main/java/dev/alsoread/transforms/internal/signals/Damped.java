package dev.alsoread.transforms.internal.signals;

import dev.alsoread.transforms.internal.blocks.Weighing;
import dev.alsoread.transforms.internal.catalogue.Catalogue;
import dev.alsoread.transforms.internal.similar.Formula;
import java.util.List;

/** A sum, held back by a small power of the other book's readers. */
record Damped(Weighing sum) implements Formula {
  @Override
  public List<Weighing> weighing() {
    return List.of(sum);
  }

  @Override
  public Scorer scorer(Catalogue catalogue) {
    double[] penalty = catalogue.readersToThe(-0.2);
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
