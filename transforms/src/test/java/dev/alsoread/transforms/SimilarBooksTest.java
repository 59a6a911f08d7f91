package dev.alsoread.transforms;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.beam.sdk.values.KV;

class SimilarBooksTest {

  @Property(tries = 25, seed = "2", shrinking = ShrinkingMode.OFF)
  void everyMeasureEqualsItsDefinition(@ForAll Random random) {
    List<KV<String, String>> log = Trial.randomLog(random);
    PlainLog plain = new PlainLog(log, Integer.MAX_VALUE);
    int top = 1 + random.nextInt(6);
    int minShared = 1 + random.nextInt(2);
    Map<Measure, PlainLog.Score> definitions = definitions(plain, random);

    Trial trial = new Trial(random);
    ShelvesByBook byBook =
        trial.shelves(log, Trial.tinySizing(random)).apply(FanOutByBook.create());
    Map<Measure, Supplier<List<SimilarBook>>> results = new HashMap<>();
    for (Measure measure : definitions.keySet()) {
      results.put(
          measure,
          trial.collect(
              byBook.apply(
                  measure.toString(),
                  SimilarBooks.by(measure).withTop(top).withMinShared(minShared))));
    }
    trial.run();

    definitions.forEach(
        (measure, score) ->
            Trial.assertSameElements(
                results.get(measure).get(), plain.similarBooks(score, top, minShared)));
  }

  private static Map<Measure, PlainLog.Score> definitions(PlainLog log, Random random) {
    double users = log.shelves.size();
    double shrink = random.nextInt(2) * 2.5;
    double alpha = random.nextDouble();
    double beta = random.nextDouble();
    return Map.of(
        Measure.count(), (shared, a, b) -> shared.size(),
        Measure.lift(), (shared, a, b) -> shared.size() * users / (a * b),
        Measure.cosine(shrink), (shared, a, b) -> shared.size() / (Math.sqrt(a * b) + shrink),
        Measure.jaccard(shrink), (shared, a, b) -> shared.size() / (a + b - shared.size() + shrink),
        Measure.llr(),
            (shared, a, b) -> shared.size() * users > a * b ? g2(shared.size(), a, b, users) : 0,
        Measure.rp3beta(alpha, beta),
            (shared, a, b) ->
                Math.pow(a, -alpha)
                    * Math.pow(b, -beta)
                    * shared.stream()
                        .mapToDouble(user -> Math.pow(log.shelves.get(user).size(), -alpha))
                        .sum());
  }

  private static double g2(double both, double a, double b, double users) {
    return 2
        * (cell(both, a, b, users)
            + cell(a - both, a, users - b, users)
            + cell(b - both, users - a, b, users)
            + cell(users - a - b + both, users - a, users - b, users));
  }

  private static double cell(double count, double row, double column, double users) {
    return count == 0 ? 0 : count * Math.log(count * users / (row * column));
  }
}
