package dev.alsoread.transforms.internal.engine.count;

import java.util.List;

/** A walk from a book through a reader to another book, with a penalty on popular ends. */
public record Rp3Beta(double alpha, double beta) implements Formula {

  @Override
  public List<Weighing> weighing() {
    return List.of(new ReaderWeights(alpha));
  }

  @Override
  public Scorer scorer(Catalogue catalogue) {
    return new WeightScorer(
        readers -> StrictMath.pow(readers, -alpha) * ReaderWeights.unit(readers),
        catalogue.readersToThe(-beta));
  }
}
