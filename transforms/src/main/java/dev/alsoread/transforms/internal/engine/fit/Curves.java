package dev.alsoread.transforms.internal.engine.fit;

import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.model.Features;
import dev.alsoread.transforms.internal.engine.model.Levels;
import dev.alsoread.transforms.internal.engine.model.Scorecard;
import java.util.stream.IntStream;

/**
 * Turns weights into each cohort's points. A channel's points are a sum of a few curves of its
 * level, and each curve's weight changes smoothly from cohort to cohort. Weight (c · CURVES +
 * curve) · FACTORS + factor is that of channel c.
 */
final class Curves {
  static final int CURVES = 3;
  static final int FACTORS = 3;

  final Features features;
  final float[][] all = new float[2 * CURVES][Levels.COUNT];

  Curves(Features features) {
    this.features = features;
    for (int level = 0; level < Levels.COUNT; level++) {
      double vote = Levels.vote(level);
      double readers = StrictMath.log1p(Levels.readers(level));
      all[0][level] = (float) StrictMath.log1p(1000 * vote);
      all[1][level] = (float) Math.sqrt(100 * vote);
      all[2][level] = (float) (vote / (vote + 0.0005));
      all[3][level] = (float) readers;
      all[4][level] = (float) (readers * readers / 10);
      all[5][level] = (float) Math.min(1, readers);
    }
  }

  int weights() {
    return features.channels() * CURVES * FACTORS;
  }

  float[] curve(int channel, int curve) {
    return all[curve + (channel < features.votes() ? 0 : CURVES)];
  }

  /** 1; how large the shelf is; whether it is empty. */
  double[] factors(int cohort) {
    double books = cohort == 0 ? 0 : StrictMath.pow(2, Math.max(0, cohort - 1.5) / 2);
    return new double[] {1, StrictMath.log1p(books) - 2, cohort == 0 ? 1 : 0};
  }

  /**
   * Weights that suit most logs: all votes alike, or only those of orders if there are any, and a
   * little for what is read lately.
   */
  double[] fixed() {
    double[] weights = new double[weights()];
    int[] ofOrders =
        IntStream.range(0, features.votes())
            .filter(
                channel ->
                    Design.Tie.of(features.signals().get(channel / features.weighings()))
                        == Design.Tie.ORDERS)
            .toArray();
    int[] channels =
        ofOrders.length > 0 ? ofOrders : IntStream.range(0, features.votes()).toArray();
    for (int channel : channels) {
      weights[channel * CURVES * FACTORS] = 1.0 / channels.length;
    }
    weights[(features.votes() + features.firstTrait()) * CURVES * FACTORS] = 0.2;
    return weights;
  }

  float[] points(double[] weights, int cohort) {
    return Scorecard.points(features, all, ofCohort(weights, cohort));
  }

  /** The weight of each curve of each channel. */
  float[] ofCohort(double[] weights, int cohort) {
    double[] factors = factors(cohort);
    float[] terms = new float[features.channels() * CURVES];
    for (int at = 0; at < weights.length; at++) {
      terms[at / FACTORS] += (float) (weights[at] * factors[at % FACTORS]);
    }
    return terms;
  }

  /** Adds to the slope by each weight, given the slope by each of a cohort's points. */
  void addSlope(double[] byPoint, int cohort, double[] slope) {
    double[] factors = factors(cohort);
    for (int term = 0; term < features.channels() * CURVES; term++) {
      float[] curve = curve(term / CURVES, term % CURVES);
      double sum = 0;
      for (int level = 0, first = term / CURVES * Levels.COUNT; level < Levels.COUNT; level++) {
        sum += byPoint[first + level] * curve[level];
      }
      for (int factor = 0; factor < FACTORS; factor++) {
        slope[term * FACTORS + factor] += sum * factors[factor];
      }
    }
  }
}
