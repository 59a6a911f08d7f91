package dev.alsoread.transforms.internal.engine.advise;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import dev.alsoread.transforms.internal.engine.model.BookTable;
import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.model.Levels;
import dev.alsoread.transforms.internal.engine.model.Links;
import dev.alsoread.transforms.internal.engine.model.Lists;
import dev.alsoread.transforms.internal.engine.model.Shard;
import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.Top;
import dev.alsoread.transforms.internal.engine.shelves.KindRoles;
import dev.alsoread.transforms.views.ListKind;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VotesTest {
  private static final int BOOKS = 400;

  /** Two signals, of three shards each. */
  private static final class Signals {
    final Links.Builder links = new Links.Builder();
    final List<Shard.Builder> shards =
        IntStream.range(0, 6).mapToObj(i -> new Shard.Builder("s" + i / 3, i % 3, 3)).toList();

    void end(int signal, int book) {
      shards.get(3 * signal + book % 3).put(book, links.build());
    }

    Lists[] open() {
      List<Shard> built = shards.stream().map(shard -> shard.build(null)).toList();
      return new Lists[] {Lists.open("s0", built), Lists.open("s1", built)};
    }
  }

  private static Query query(int[] shelf) {
    return new Query(
        shelf, new int[shelf.length], new int[0], new int[0], new int[0], new int[0], List::of);
  }

  @Property(tries = 30, seed = "1")
  void theCandidatesAndTheirVotesAreThoseOfPlainSums(@ForAll Random random) {
    Design design = new Design(List.of("one", "two"), List.of(), KindRoles.NONE, true, true, false);
    BookTable table =
        BookTable.of(
            design,
            Dictionary.of(IntStream.range(0, BOOKS).mapToObj(Integer::toString).toList()),
            BOOKS,
            new byte[BOOKS * design.traits()],
            new int[0],
            new TreeMap<>());
    int[] shelf = random.ints(0, BOOKS).distinct().limit(1 + random.nextInt(8)).toArray();
    Signals writer = new Signals();
    double[][] votes = new double[BOOKS][design.features(ListKind.USERS).votes()];
    for (int voter = 0; voter < shelf.length; voter++) {
      for (int signal = 0; signal < 2; signal++) {
        int[] neighbours = random.ints(0, BOOKS).distinct().limit(random.nextInt(60)).toArray();
        int[] scores = random.ints(neighbours.length, 1, 1000).toArray();
        for (int i = 0; i < neighbours.length; i++) {
          writer.links.add(neighbours[i], scores[i]);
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

    Votes candidates =
        new Votes(
            table,
            writer.open(),
            Lists.open(Design.MERGED, List.of()),
            design.features(ListKind.USERS));
    candidates.nominate(query(shelf), 10, book -> book % 7 != 0);
    byte[] levels = candidates.levels(candidates.books().size());

    double[] totals =
        IntStream.range(0, BOOKS)
            .filter(book -> book % 7 != 0)
            .mapToDouble(book -> -Arrays.stream(votes[book]).sum())
            .filter(sum -> sum < 0)
            .sorted()
            .limit(Votes.VOTED)
            .toArray();
    assertThat(candidates.books(), hasSize(totals.length));
    for (int place = 0; place < totals.length; place++) {
      double[] own = votes[candidates.books().getInt(place)];
      assertThat(Arrays.stream(own).sum(), closeTo(-totals[place], -totals[place] / 400));
      for (int channel = 0; channel < own.length; channel++) {
        assertThat(
            Levels.vote(levels[channel * totals.length + place] & 0xFF),
            closeTo(own[channel], own[channel] / 18 + 1e-5));
      }
    }
  }

  @Property(tries = 20, seed = "3")
  void aLargeShelfNominatesFromTheHeadsOfMergedListsAndVotesWithFewerLinks(@ForAll Random random) {
    int books = 2_000;
    Design design = new Design(List.of("one"), List.of(), KindRoles.NONE, false, true, false);
    Dictionary ids = Dictionary.of(IntStream.range(0, books).mapToObj("%04d"::formatted).toList());
    BookTable table =
        BookTable.of(design, ids, books, new byte[books], new int[0], new TreeMap<>());
    int voters = 1 << random.nextInt(9);
    int voting = Math.max(50, 6_400 / voters);
    Signals writer = new Signals();
    // In units of 1/1024 of a list, which floats add exactly.
    int[][] sums = new int[2][books];
    int[] whole = new int[books];
    for (int voter = 0; voter < voters; voter++) {
      for (int list = 0; list < 2; list++) {
        int[] neighbours = random.ints(0, books).distinct().limit(200).toArray();
        for (int rank = 0; rank < neighbours.length; rank++) {
          int score = rank < 24 ? 6 : 5;
          writer.links.add(neighbours[rank], score);
          whole[neighbours[rank]] += list == 0 ? score : 0;
          sums[list][neighbours[rank]] +=
              rank < (list == 0 ? voting : Math.max(100, voting)) ? score : 0;
        }
        writer.end(list, voter);
      }
    }
    Lists[] lists = writer.open();
    Votes votes =
        new Votes(table, new Lists[] {lists[0]}, lists[1], design.features(ListKind.USERS));

    votes.nominate(query(IntStream.range(0, voters).toArray()), 10, any -> true);
    votes.levels(votes.books().size());

    assertThat(
        votes.books().intStream().boxed().toList(),
        is(
            IntStream.range(0, books)
                .boxed()
                .sorted(Comparator.comparing(book -> -sums[1][book]))
                .limit(Votes.VOTED)
                .toList()));
    for (int place = 0; place < Votes.VOTED; place++) {
      assertThat(votes.of(0, place), is(sums[0][votes.books().getInt(place)] / 1024f / voters));
    }

    // The merged lists are then too short, so the last of the first voter's own list is sought.
    Links first = lists[0].get(0, new Links());
    int deepest = Links.neighbour(first.bytes(), first.end() - Links.BYTES);
    votes.nominate(query(IntStream.range(0, voters).toArray()), 10, book -> book == deepest);
    votes.levels(1);
    assertThat(votes.of(0, 0), is(whole[deepest] / 1024f / voters));
  }

  @Property(tries = 100, seed = "2")
  void theBestSumsAreThoseOfAPlainSort(@ForAll Random random) {
    Design design = new Design(List.of(), List.of(), KindRoles.NONE, false, true, false);
    Dictionary ids = Dictionary.of(IntStream.range(0, BOOKS).mapToObj("%03d"::formatted).toList());
    VoteSums sums =
        new VoteSums(
            BookTable.of(design, ids, BOOKS, new byte[BOOKS], new int[0], new TreeMap<>()));
    Signals writer = new Signals();
    random
        .ints(0, BOOKS)
        .distinct()
        .limit(random.nextInt(BOOKS / 2))
        .forEach(book -> writer.links.add(book, 1 + random.nextInt(1 << random.nextInt(12))));
    writer.end(0, 0);
    Links list = writer.open()[0].get(0, new Links());
    int rarity = 1 + random.nextInt(9);
    int wanted = 1 + random.nextInt(60);

    sums.add(list, 1);

    assertThat(
        Arrays.stream(sums.best(wanted, book -> book % rarity == 0)).boxed().toList(),
        is(
            IntStream.iterate(0, at -> at < list.end(), at -> at + Links.BYTES)
                .filter(at -> Links.neighbour(list.bytes(), at) % rarity == 0)
                .mapToObj(
                    at ->
                        Top.standingOfFloat(
                            Links.share(list.bytes(), at), Links.neighbour(list.bytes(), at)))
                .sorted(Comparator.reverseOrder())
                .limit(wanted)
                .toList()));
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 1000}) // The gifts of 1000 are too many to keep.
  void eachCandidateIsGivenByTheBooksThatListIt(int voters) {
    int books = 3 * voters;
    Design design =
        new Design(List.of("one", "two"), List.of(), KindRoles.NONE, false, true, false);
    Dictionary ids = Dictionary.of(IntStream.range(0, books).mapToObj(Integer::toString).toList());
    BookTable table =
        BookTable.of(design, ids, books, new byte[books], new int[0], new TreeMap<>());
    Signals writer = new Signals();
    for (int voter = 0; voter < voters; voter++) {
      for (int signal = 0; signal < 2; signal++) {
        writer.links.add(voters * (1 + signal) + voter, 1);
        writer.end(signal, voter);
      }
    }

    Votes candidates =
        new Votes(
            table,
            writer.open(),
            Lists.open(Design.MERGED, List.of()),
            design.features(ListKind.USERS));
    candidates.nominate(query(IntStream.range(0, voters).toArray()), books, any -> true);
    candidates.levels(2 * voters);
    Givers givers = new Givers(table);
    givers.start(2 * voters);
    for (int place = 0; place < 2 * voters; place++) {
      candidates.findGivers(place, Design.Tie.READERS, place, givers);
      assertThat(givers.of(place), contains(candidates.books().getInt(place) % voters));
    }
  }
}
