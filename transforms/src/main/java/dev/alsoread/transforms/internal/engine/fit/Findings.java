package dev.alsoread.transforms.internal.engine.fit;

import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.model.Features;
import dev.alsoread.transforms.views.FitSummary;
import dev.alsoread.transforms.views.ListKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Adds up how well cases are ranked, and what each signal did for that. */
final class Findings {
  static final int TOP = 10;

  private final Features features;
  private final List<Part> parts = new ArrayList<>();
  private final Means model = new Means();
  private final Means lately = new Means();

  // For each part.
  private final double[] leads;
  private final List<Means> alone;

  private int users;

  /** A signal, or some traits, and their range of channels. */
  private record Part(String name, int from, int to) {}

  private static final class Means {
    double recall;
    double ndcg;

    void add(IntStream ranks, Case one) {
      int[] found = ranks.filter(rank -> rank < TOP).toArray();
      int each = one.isPooled() ? 1 : one.wanted();
      recall += (double) found.length / each;
      ndcg += gain(Arrays.stream(found)) / gain(IntStream.range(0, Math.min(TOP, each)));
    }

    private static double gain(IntStream ranks) {
      return ranks.mapToDouble(rank -> 1 / StrictMath.log(rank + 2.0)).reduce(0, Double::sum);
    }
  }

  Findings(Features features) {
    this.features = features;
    for (String signal : features.signals()) {
      int first = parts.size() * features.weighings();
      parts.add(new Part(signal, first, first + features.weighings()));
    }
    int habits = features.channels() - (features.kind() == ListKind.REPEATS ? Design.HABITS : 0);
    parts.add(new Part("popularity", features.votes(), habits));
    if (habits < features.channels()) {
      parts.add(new Part("own orders", habits, features.channels()));
    }
    leads = new double[parts.size()];
    alone = Stream.generate(Means::new).limit(parts.size()).toList();
  }

  void add(Case one, float[] points) {
    users += one.isPooled() ? one.wanted() : 1;
    lately.add(Arrays.stream(one.latelyRanks()), one);
    int[] hits = one.hits();
    if (hits.length == 0) {
      return;
    }
    float[] scores = one.points(features, points, 0, features.channels());
    int size = scores.length;
    model.add(Arrays.stream(hits).map(hit -> rank(scores, hit)), one);
    double weight = one.weight();
    for (int signal = 0; signal < parts.size(); signal++) {
      int first = parts.get(signal).from;
      float[] part = one.points(features, points, first, parts.get(signal).to);
      float[] levels = new float[size];
      for (int place = 0; place < size; place++) {
        leads[signal] -= weight * (part[place] / size);
        levels[place] =
            one.levels()[first * (one.levels().length / features.channels()) + place] & 0xFF;
      }
      for (int hit : hits) {
        leads[signal] += weight * (part[hit] / hits.length);
      }
      alone
          .get(signal)
          .add(
              Arrays.stream(hits).filter(hit -> levels[hit] > 0).map(hit -> rank(levels, hit)),
              one);
    }
  }

  private static int rank(float[] scores, int hit) {
    int rank = 0;
    for (int place = 0; place < scores.length; place++) {
      rank += scores[place] > scores[hit] || (scores[place] == scores[hit] && place < hit) ? 1 : 0;
    }
    return rank;
  }

  FitSummary summary(boolean isFitted) {
    double lead = Arrays.stream(leads).reduce(0, Double::sum);
    double count = Math.max(1, users);
    Map<String, Double> worth = new HashMap<>();
    Map<String, Double> recalls = new HashMap<>();
    for (int signal = 0; signal < parts.size(); signal++) {
      String name = parts.get(signal).name;
      worth.put(name, lead > 0 ? leads[signal] / lead : 0);
      recalls.put(name, alone.get(signal).recall / count);
    }
    return new FitSummary(
        isFitted,
        users,
        TOP,
        model.recall / count,
        model.ndcg / count,
        lately.recall / count,
        lately.ndcg / count,
        worth,
        recalls);
  }
}
