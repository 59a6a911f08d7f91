package dev.alsoread.transforms.internal.model;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import dev.alsoread.transforms.internal.packed.Dictionary;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.internal.packed.Top;
import dev.alsoread.transforms.internal.shelves.KindRoles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  /** The larger size has too many figures to keep, so that they are counted again. */
  @ParameterizedTest
  @ValueSource(ints = {20, 1000})
  void eachCandidateIsGivenByTheBooksThatListIt(int voters) {
    int books = 3 * voters;
    Design design = new Design(List.of("one", "two"), List.of(), KindRoles.NONE, false);
    Dictionary ids = Dictionary.of(IntStream.range(0, books).mapToObj(Integer::toString).toList());
    BookTable table = BookTable.of(design, ids, books, new byte[books], new int[0]);
    List<Pairs> batches = new ArrayList<>();
    SignalLists.Writer writer = new SignalLists.Writer(500, batches::add);
    for (int voter = 0; voter < voters; voter++) {
      for (int signal = 0; signal < 2; signal++) {
        writer.add(voters * (1 + signal) + voter, 1);
        writer.end(signal, voter);
      }
    }
    writer.flush();
    Ballot ballot = new Ballot(table, new SignalLists(table, batches));
    ballot.poll(
        new Voters(IntStream.range(0, voters).toArray(), new int[voters]), books, any -> true);
    Top[] givers = new Top[2 * voters];
    Arrays.setAll(givers, place -> new Top());
    Arrays.stream(givers).forEach(few -> few.reset(3));
    ballot.findGivers(givers);
    for (int place = 0; place < givers.length; place++) {
      assertThat(givers[place].sort(), is(1));
      assertThat(
          table.byId()[Top.idPlace(givers[place].get(0))],
          is(ballot.candidates().getInt(place) % voters));
    }
  }
}
