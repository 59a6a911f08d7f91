package dev.alsoread.transforms;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.alsoread.transforms.internal.engine.model.BookTable;
import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.model.Links;
import dev.alsoread.transforms.internal.engine.model.Lists;
import dev.alsoread.transforms.internal.engine.model.ModelFile;
import dev.alsoread.transforms.internal.engine.model.WholeModel;
import dev.alsoread.transforms.internal.engine.packed.Sizing;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.ListKind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.VarIntCoder;

class FitTest {
  private static final Kinds KINDS = Kinds.targets(List.of("buy")).offerAgain(List.of("view"));

  /** Users have tastes, so that there is something to learn. */
  private static List<Reading> log(Random random, int users) {
    return IntStream.range(0, 6 * users)
        .mapToObj(
            i -> {
              int user = random.nextInt(users);
              return new Reading(
                  "u" + user,
                  "b" + (user % 4 * 8 + random.nextInt(1 + random.nextInt(14))),
                  (double) random.nextInt(300),
                  random.nextInt(3) == 0 ? "view" : "buy");
            })
        .toList();
  }

  private record Run(byte[] model, List<Suggestion> suggestions) {
    static Run of(List<Reading> log, Fit fit, Sizing sizing, Random random) {
      Trial trial = new Trial(random);
      Shelves shelves = trial.shelves(log, List.of(), sizing);
      Descriptions words =
          trial
              .input("Books", IntStream.range(0, 45).boxed().toList(), VarIntCoder.of())
              .apply(
                  Descriptions.parse(
                      (book, books) ->
                          books.of("b" + book).values("shelf", book % 5 + ";x" + book % 3, ";")));
      Model model = shelves.apply(fit.withKinds(KINDS).withDescriptions(words));
      Supplier<List<byte[]>> bytes =
          trial.collect(model.apply("Bytes", Step.mapping(ByteArrayCoder.of(), FitTest::bytesOf)));
      Supplier<List<Suggestion>> lists =
          trial.collect(shelves.apply(Recommend.from(model).withTop(5)));
      trial.run();
      return new Run(bytes.get().get(0), lists.get());
    }
  }

  private static WholeModel open(byte[] model) throws IOException {
    return new ModelFile(new ByteArrayInputStream(model), "model").model(null);
  }

  private static byte[] bytesOf(Recommender model) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertDoesNotThrow(() -> model.writeTo(out));
    return out.toByteArray();
  }

  @Property(tries = 3, seed = "7", shrinking = ShrinkingMode.OFF)
  void theModelIsTheSameHoweverItIsComputedAndAnswersAlike(
      @ForAll HoldOut.Way split, @ForAll Random random) throws IOException {
    List<Reading> log = log(random, 300);
    Run run =
        Run.of(log, Fit.create().withSplit(split), new Sizing(2, 8_000, 20_000, 1_000), random);
    Recommender recommender = new Recommender(open(run.model));

    assertThat(
        Run.of(log, Fit.create().withSplit(split), Sizing.DEFAULT, random).model, is(run.model));
    assertThat(recommender.summary().isFitted(), is(true));
    assertThat(recommender.summary().recall(), greaterThan(recommender.summary().latelyRecall()));
    List<Suggestion> answers = new ArrayList<>();
    log.stream()
        .collect(groupingBy(Reading::user))
        .values()
        .forEach(
            readings -> {
              Set<String> books = readings.stream().map(Reading::book).collect(toSet());
              Set<String> own =
                  readings.stream()
                      .filter(row -> row.kind().equals("buy"))
                      .map(Reading::book)
                      .collect(toSet());
              for (Suggestion one : recommender.recommendFor(readings, 5, book -> true)) {
                assertThat(own, not(hasItem(one.book())));
                assertThat(
                    one.toString(),
                    books.containsAll(one.because())
                        && one.because().isEmpty()
                            == Set.of(Suggestion.Source.POPULAR, Suggestion.Source.RELATED)
                                .contains(one.source()),
                    is(true));
                answers.add(one);
              }
            });
    Trial.assertSameElements(run.suggestions, answers);
  }

  @Property(tries = 4, seed = "8", shrinking = ShrinkingMode.OFF)
  void signalsEqualTheirDefinitions(@ForAll Random random) throws IOException {
    List<Reading> log = log(random, 1 + random.nextInt(25));
    int minShared = 1 + random.nextInt(2);
    WholeModel model =
        open(
            Run.of(
                    log,
                    Fit.create().withMinShared(minShared),
                    new Sizing(2, 2_000, 4_000, 60),
                    random)
                .model);
    BookTable books = model.books();

    new PlainSignals(log, minShared)
        .all()
        .forEach(
            (signal, expected) ->
                expected.forEach(
                    (book, shares) -> {
                      Links list =
                          Lists.open(signal, model.shards())
                              .get(books.codes().find(Slice.of(book)), new Links());
                      assertThat(
                          signal + " of " + book, list.end(), is(Links.BYTES * shares.size()));
                      for (int at = 0; at < list.end(); at += Links.BYTES) {
                        double share =
                            shares.get(
                                books.codes().texts().string(Links.neighbour(list.bytes(), at)));
                        assertThat(
                            signal + " of " + book,
                            (double) Links.share(list.bytes(), at),
                            closeTo(share, share / 200));
                      }
                    }));
    for (int book = 0; book < books.size(); book++) {
      List<String> signals = books.design().features(ListKind.USERS).signals();
      double[] means = new double[books.size()];
      for (String signal : signals) {
        double[] shares = shares(model, signal, book);
        Arrays.setAll(means, other -> means[other] + shares[other] / signals.size());
      }
      double[] merged = shares(model, Design.MERGED, book);
      for (int other = 0; other < means.length; other++) {
        assertThat(merged[other], closeTo(means[other], means[other] / 200));
      }
    }
  }

  private static double[] shares(WholeModel model, String name, int book) {
    double[] shares = new double[model.books().size()];
    Links list = Lists.open(name, model.shards()).get(book, new Links());
    for (int at = 0; at < list.end(); at += Links.BYTES) {
      shares[Links.neighbour(list.bytes(), at)] = Links.share(list.bytes(), at);
    }
    return shares;
  }

  @Property(tries = 6, seed = "9", shrinking = ShrinkingMode.OFF)
  void popularBooksAndLastReadingsEqualTheirDefinitions(@ForAll Random random) {
    List<Reading> log = log(random, 1 + random.nextInt(20));
    Trial trial = new Trial(random);
    Shelves shelves = trial.shelves(log, List.of(), new Sizing(2, 500, 2_000, 60));
    Supplier<List<PopularBook>> popular =
        trial.collect(
            shelves
                .apply(KINDS.countTargets())
                .apply(Popular.create().withMinShared(1).withTop(99)));
    Supplier<List<Reading>> last =
        trial.collect(shelves.apply(HoldOut.last().withKinds(KINDS)).test().asReadings());
    trial.run();

    Collection<Reading> bought =
        log.stream()
            .filter(row -> row.kind().equals("buy"))
            .collect(
                toMap(
                    row -> List.of(row.user(), row.book()),
                    row -> row,
                    BinaryOperator.minBy(Comparator.comparing(Reading::time))))
            .values();
    Trial.assertSameElements(
        last.get(),
        bought.stream()
            .collect(
                toMap(
                    Reading::user,
                    row -> row,
                    BinaryOperator.maxBy(
                        Comparator.comparing(Reading::time).thenComparing(Reading::book))))
            .values());
    List<Reading> withRepeats =
        log.stream().filter(row -> row.kind().equals("buy")).distinct().toList();
    double[] times = withRepeats.stream().mapToDouble(Reading::time).sorted().toArray();
    double latest = times[times.length - 1];
    double span = latest - times[times.length - (int) Math.max(1, Math.round(0.05 * times.length))];
    double halfLife = span > 0 ? span : 0.05 * (latest - times[0]);
    Map<String, List<Reading>> byBook = bought.stream().collect(groupingBy(Reading::book));
    assertThat(popular.get(), hasSize(byBook.size()));
    float floor = Float.MAX_VALUE;
    for (PopularBook entry :
        popular.get().stream().sorted(Comparator.comparingInt(PopularBook::rank)).toList()) {
      assertThat(entry.readers(), is((long) byBook.get(entry.book()).size()));
      assertThat(
          (double) entry.score(),
          closeTo(
              withRepeats.stream()
                  .filter(row -> row.book().equals(entry.book()))
                  .mapToDouble(row -> Math.pow(0.5, (latest - row.time()) / halfLife))
                  .sum(),
              1e-6));
      assertThat(entry.score(), lessThanOrEqualTo(floor));
      floor = entry.score();
    }
  }
}
