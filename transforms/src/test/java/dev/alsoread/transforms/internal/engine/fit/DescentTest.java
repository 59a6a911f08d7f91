package dev.alsoread.transforms.internal.engine.fit;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.greaterThan;

import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.shelves.KindRoles;
import dev.alsoread.transforms.views.ListKind;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DescentTest {
  @Property(tries = 5, seed = "1")
  void theSlopeIsTheLossesAndNoWeightCanBeBettered(@ForAll Random random) {
    Curves curves =
        new Curves(
            new Design(List.of("one"), List.of(), KindRoles.NONE, false, true, false)
                .features(ListKind.USERS));
    List<Case> cases =
        IntStream.range(0, 80)
            .mapToObj(
                user -> {
                  byte[] levels = new byte[12 * curves.features.channels()];
                  random.nextBytes(levels);
                  levels[0] |= (byte) 0x80;
                  return new Case(
                      user,
                      "",
                      user / 10,
                      levels,
                      new int[] {0, 1 + random.nextInt(11)},
                      2,
                      new int[0],
                      false);
                })
            .toList();
    Loss loss = new Loss(curves, cases);
    double[] slope = new double[curves.weights()];
    loss.at(curves.fixed(), slope);
    double[] best = Descent.minimum(loss, curves.fixed());
    double least = moved(loss, best, 0, 0);

    for (int weight = 0; weight < slope.length; weight++) {
      assertThat(
          (moved(loss, curves.fixed(), weight, 0.002) - moved(loss, curves.fixed(), weight, -0.002))
              / 0.004,
          closeTo(slope[weight], 0.05 + Math.abs(slope[weight]) / 50));
      assertThat(
          Math.min(moved(loss, best, weight, 0.02), moved(loss, best, weight, -0.02)),
          greaterThan(least - 0.01));
    }
  }

  private static double moved(Loss loss, double[] weights, int weight, double by) {
    double[] other = weights.clone();
    other[weight] += by;
    return loss.at(other, new double[other.length]);
  }
}
