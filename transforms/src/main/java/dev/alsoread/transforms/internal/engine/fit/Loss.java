package dev.alsoread.transforms.internal.engine.fit;

import dev.alsoread.transforms.internal.engine.model.Levels;
import dev.alsoread.transforms.internal.engine.model.Scorecard;
import dev.alsoread.transforms.views.ListKind;
import java.util.List;

/**
 * How unlikely a softmax over each case's candidates finds its hits, with every case at its weight,
 * plus a ridge that draws the weights towards the fixed ones.
 */
final class Loss {
  /** The least. */
  static final double RIDGE = 1;

  /** An order gives several cases, which say much the same. */
  private static final double RIDGE_OF_CARTS = 10;

  /** So many cases tell the curvature well enough to choose a direction. */
  private static final int CURVATURE_CASES = 600;

  private final Curves curves;
  private final List<Case> cases;
  private final double[] fixed;
  private final int channels;
  private final double ridge;

  /** The cases must have hits, and be in order of their cohorts. */
  Loss(Curves curves, List<Case> cases) {
    this.curves = curves;
    this.cases = cases;
    fixed = curves.fixed();
    ridge = curves.features.kind() == ListKind.CARTS ? RIDGE_OF_CARTS : RIDGE;
    channels = curves.features.channels();
  }

  /** Returns the loss, and fills in its slope. */
  double at(double[] weights, double[] slope) {
    double loss = 0;
    for (int i = 0; i < weights.length; i++) {
      slope[i] = ridge * (weights[i] - fixed[i]);
      loss += slope[i] * (weights[i] - fixed[i]) / 2;
    }
    for (int at = 0; at < cases.size(); ) {
      int cohort = cases.get(at).cohort();
      float[] points = curves.points(weights, cohort);
      double[] byPoint = new double[points.length];
      for (; at < cases.size() && cases.get(at).cohort() == cohort; at++) {
        loss += of(cases.get(at), points, byPoint);
      }
      curves.addSlope(byPoint, cohort, slope);
    }
    return loss;
  }

  private float[] scores(Case one, float[] points) {
    float[] scores = new float[one.levels().length / channels];
    Scorecard.add(points, one.levels(), 0, channels, scores);
    return scores;
  }

  private double of(Case one, float[] points, double[] byPoint) {
    float[] excess = scores(one, points);
    double loss = 0;
    for (int hit : one.hits()) {
      loss -= (double) excess[hit] / one.hits().length;
    }
    loss += Scorecard.toChances(excess);
    for (int hit : one.hits()) {
      excess[hit] -= 1f / one.hits().length;
    }
    byte[] levels = one.levels();
    // Many levels of a channel are equal, and additions to one place would wait for each other.
    for (int place = 0; place < excess.length; place++) {
      for (int channel = 0; channel < channels; channel++) {
        byPoint[channel * Levels.COUNT + (levels[channel * excess.length + place] & 0xFF)] +=
            one.weight() * excess[place];
      }
    }
    return one.weight() * loss;
  }

  /** An estimate of the second derivatives, for the lower triangle. */
  double[][] curvature(double[] weights) {
    double[][] all = new double[weights.length][weights.length];
    int stride = 1 + cases.size() / CURVATURE_CASES;
    for (int at = 0; at < cases.size(); ) {
      int cohort = cases.get(at).cohort();
      float[] points = curves.points(weights, cohort);
      float[][] spread = new float[channels * Curves.CURVES][channels * Curves.CURVES];
      int seen = 0;
      int count = 0;
      int met = 0;
      for (; at < cases.size() && cases.get(at).cohort() == cohort; at++) {
        count += cases.get(at).weight();
        if (met++ % stride == 0) {
          addSpread(cases.get(at), points, spread);
          seen += cases.get(at).weight();
        }
      }
      double[] factors = curves.factors(cohort);
      for (int a = 0; a < weights.length; a++) {
        for (int b = 0; b <= a; b++) {
          all[a][b] +=
              factors[a % Curves.FACTORS]
                  * factors[b % Curves.FACTORS]
                  * spread[a / Curves.FACTORS][b / Curves.FACTORS]
                  * count
                  / seen;
        }
      }
    }
    for (int i = 0; i < weights.length; i++) {
      all[i][i] = all[i][i] * 1.0001 + ridge; // The margin is for the floats' rounding.
    }
    return all;
  }

  /** Adds the covariance of the curves' values, with each candidate weighed by its chance. */
  private void addSpread(Case one, float[] points, float[][] spread) {
    float[] chances = scores(one, points);
    Scorecard.toChances(chances);
    float[][] values = new float[chances.length][spread.length];
    for (int term = 0; term < spread.length; term++) {
      float[] curve = curves.curve(term / Curves.CURVES, term % Curves.CURVES);
      int first = term / Curves.CURVES * chances.length;
      float mean = 0;
      for (int place = 0; place < chances.length; place++) {
        mean += chances[place] * curve[one.levels()[first + place] & 0xFF];
      }
      for (int place = 0; place < chances.length; place++) {
        values[place][term] = curve[one.levels()[first + place] & 0xFF] - mean;
      }
    }
    for (int place = 0; place < chances.length; place++) {
      for (int term = 0; term < spread.length && chances[place] > 1e-6; term++) {
        addTimes(
            spread[term],
            values[place],
            one.weight() * chances[place] * values[place][term],
            term + 1);
      }
    }
  }

  private static void addTimes(float[] sums, float[] values, float times, int count) {
    for (int i = 0; i < count; i++) {
      sums[i] += times * values[i];
    }
  }
}
