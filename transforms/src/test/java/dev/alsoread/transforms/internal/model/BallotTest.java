package dev.alsoread.transforms.internal.model;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.hasSize;

import dev.alsoread.transforms.internal.packed.Dictionary;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.internal.shelves.KindRoles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BallotTest {
  private static final int BOOKS = 400;

  @Property(tries = 30, seed = "1")
  void theCandidatesAndTheirVotesAreThoseOfPlainSums(@ForAll Random random) {
    Design design = new Design(List.of("one", "two"), List.of(), KindRoles.NONE, true);
    BookTable table =
        BookTable.of(
            design,
            Dictionary.of(IntStream.range(0, BOOKS).mapToObj(Integer::toString).toList()),
            BOOKS,
            new byte[BOOKS * design.traits()],
            new int[0]);
    int[] shelf = random.ints(0, BOOKS).distinct().limit(1 + random.nextInt(8)).toArray();
    List<Pairs> batches = new ArrayList<>();
    SignalLists.Writer writer = new SignalLists.Writer(500, batches::add);
    double[][] votes = new double[BOOKS][design.votes()];
    for (int voter = 0; voter < shelf.length; voter++) {
      for (int signal = 0; signal < 2; signal++) {
        int[] neighbours = random.ints(0, BOOKS).distinct().limit(random.nextInt(60)).toArray();
        int[] scores = random.ints(neighbours.length, 1, 1000).toArray();
        for (int i = 0; i < neighbours.length; i++) {
          writer.add(neighbours[i], scores[i]);
          for (int way = 0; way < 4; way++) {
            double fade = way < 2 ? 1 : way == 2 ? 0.7 : 0.95;
            double weight =
                Math.pow(fade, shelf.length - 1 - voter)
                    / IntStream.range(0, shelf.length)
                        .mapToDouble(place -> Math.pow(fade, place))
                        .sum();
            votes[neighbours[i]][4 * signal + way] +=
                weight * scores[i] / Arrays.stream(scores).sum();
          }
        }
        writer.end(signal, shelf[voter]);
      }
    }
    writer.flush();

    Ballot ballot = new Ballot(table, new SignalLists(table, batches));
    byte[] levels =
        ballot.poll(new Voters(shelf, new int[shelf.length]), 10, book -> book % 7 != 0);

    double[] totals =
        IntStream.range(0, BOOKS)
            .filter(book -> book % 7 != 0)
            .mapToDouble(book -> -Arrays.stream(votes[book]).sum())
            .filter(sum -> sum < 0)
            .sorted()
            .limit(Ballot.VOTED)
            .toArray();
    assertThat(ballot.candidates(), hasSize(totals.length));
    for (int place = 0; place < totals.length; place++) {
      double[] own = votes[ballot.candidates().getInt(place)];
      assertThat(Arrays.stream(own).sum(), closeTo(-totals[place], -totals[place] / 400));
      for (int channel = 0; channel < own.length; channel++) {
        assertThat(
            Levels.vote(levels[channel * totals.length + place] & 0xFF),
            closeTo(own[channel], own[channel] / 18 + 1e-5));
      }
    }
  }
}
