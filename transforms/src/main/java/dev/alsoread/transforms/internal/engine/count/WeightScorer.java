package dev.alsoread.transforms.internal.engine.count;

import java.util.function.IntToDoubleFunction;

/**
 * Scores a pair by its summed weight, times a figure of each of its books. All weighed formulas
 * share this class, so that the call in the ranking loop stays cheap.
 */
public final class WeightScorer implements Formula.Scorer {
  private final IntToDoubleFunction scaleOfReaders;
  private final double[] penalty;
  private double scale;

  public WeightScorer(IntToDoubleFunction scaleOfReaders, double[] penalty) {
    this.scaleOfReaders = scaleOfReaders;
    this.penalty = penalty;
  }

  @Override
  public void start(int readers) {
    scale = scaleOfReaders.applyAsDouble(readers);
  }

  /** It has no branch to mispredict. */
  @Override
  public int reaching(float least, SharedRow row, long[] weights, int[] into) {
    int[] others = row.others();
    int count = 0;
    for (int i = 0; i < row.size(); i++) {
      into[count] = i;
      float score = (float) score(0, weights[i], others[i], least);
      count += (Float.floatToRawIntBits(least) - 1 - Float.floatToRawIntBits(score)) >>> 31;
    }
    return count;
  }

  @Override
  public double score(int shared, long weight, int other, float floor) {
    return scale * penalty[other] * (double) weight;
  }
}
