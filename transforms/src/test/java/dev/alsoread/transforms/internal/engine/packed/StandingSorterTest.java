package dev.alsoread.transforms.internal.engine.packed;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class StandingSorterTest {
  @Property(tries = 300, seed = "1")
  void sortsAsThePlainSortDoes(@ForAll Random random) {
    int scores = 1 << random.nextInt(31);
    long[] standings =
        LongStream.generate(() -> Top.standing(random.nextInt(scores), random.nextInt(500)))
            .limit(random.nextInt(600))
            .toArray();
    int count = random.nextInt(standings.length + 1);
    long[] expected = standings.clone();
    Arrays.sort(expected, 0, count);

    new StandingSorter().sort(standings, count);

    assertThat(standings, is(expected));
  }
}
