package dev.alsoread.pipelines.internal.jobs.evaluate;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.alsoread.pipelines.internal.domain.Inputs;
import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.domain.logs.EventColumns;
import dev.alsoread.pipelines.internal.domain.logs.Log;
import dev.alsoread.pipelines.internal.domain.logs.LogFigures;
import dev.alsoread.pipelines.internal.domain.lookups.BookLookup;
import dev.alsoread.pipelines.internal.domain.lookups.Overlaps;
import dev.alsoread.pipelines.internal.jobs.Fitting;
import dev.alsoread.pipelines.internal.jobs.Job;
import dev.alsoread.pipelines.internal.jobs.Settings;
import dev.alsoread.pipelines.internal.jobs.Suggesting;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.places.staging.Ledger;
import dev.alsoread.pipelines.internal.publish.report.ModelScore;
import dev.alsoread.pipelines.internal.publish.report.Outcome;
import dev.alsoread.pipelines.internal.tables.ResultRow;
import dev.alsoread.pipelines.internal.tables.ResultShape;
import dev.alsoread.transforms.Accuracy;
import dev.alsoread.transforms.Books;
import dev.alsoread.transforms.Evaluate;
import dev.alsoread.transforms.HoldOut;
import dev.alsoread.transforms.NeighbourLists;
import dev.alsoread.transforms.Popular;
import dev.alsoread.transforms.Recommend;
import dev.alsoread.transforms.Shelves;
import dev.alsoread.transforms.ShelvesByBook;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.ListKind;
import dev.alsoread.transforms.views.Text;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * files → GroupByUser → HoldOut → CountByWork → for each model, Fit or Popular or FanOutByBook →
 * SimilarBooks → Evaluate → rows.
 */
public final class EvaluateJob implements Job {
  private static final String POPULARITY = "popularity";

  private final EvaluateOptions options;
  private final List<String> measures;
  private final ListKind lists;
  private final boolean isByOrder;
  private final Popular lately;
  private final Fitting fitting;
  private final Log log;
  private final @Nullable Log test;
  private final Suggesting suggesting;
  private final BookLookup lookup;

  public EvaluateJob(EvaluateOptions options, Inputs inputs) throws IOException {
    this.options = options;
    if (options.test() == null) {
      inputs.refuse(
          "without --test: a saved model has seen what would be held out of its log. Unless you"
              + " give later readings as --test, the model must be fitted here",
          "model");
    }
    List<String> named = Settings.measures(options, inputs, Settings.AUTO, Settings.LATELY);
    measures =
        options.model() == null
            ? named
            : Stream.concat(
                    inputs.isGiven("measure") ? named.stream() : Stream.empty(),
                    Stream.of(Settings.AUTO))
                .distinct()
                .toList();
    ListKind asked = ListKind.valueOf(options.lists().toUpperCase(Locale.ROOT));
    if (asked != ListKind.USERS) {
      inputs.refuse("unless --lists is users", "repeats");
    }
    if (asked != ListKind.CARTS) {
      inputs.refuse("unless --lists is carts", "together");
    }
    lists = asked == ListKind.USERS ? Settings.repeats(options).lists() : asked;
    fitting = new Fitting(options, options.model(), measures.contains(Settings.AUTO), inputs);
    log = fitting.openLog(lists);
    isByOrder = lists == ListKind.CARTS || (lists == ListKind.REPEATS && log.events().hasOrders());
    if (log.events().time() != null) {
      inputs.assume("timeColumn", log.events().time());
    }
    refuseIdleOptions(inputs);
    lately = Settings.popular(options, inputs, options.minShared());

    String testSpec = options.test();
    test =
        testSpec == null
            ? null
            : log.testLog(testSpec, lists == ListKind.PAGES || lists == ListKind.CARTS);
    suggesting = new Suggesting(options, log);
    lookup = new BookLookup(options, log, inputs, false, fitting.isFitted());
  }

  private void refuseIdleOptions(Inputs inputs) {
    if (options.test() != null) {
      inputs.refuse("with --test", "holdout", "seed");
    } else if (fitting.split() != HoldOut.Way.RANDOM) {
      inputs.refuse(
          options.split() == null ? "with --timeColumn" : "with --split=" + options.split(),
          "seed");
    }
    if (fitting.split() == HoldOut.Way.LAST) {
      inputs.refuse("with --split=last", "holdout");
    }
    if (!measures.contains(Settings.LATELY)) {
      inputs.refuse("unless --measure has lately", "halfLife");
    }
  }

  @Override
  public ResultShape table() {
    return ResultShape.of(
        0,
        ResultShape.text("model"),
        ResultShape.count("top"),
        ResultShape.count("users"),
        ResultShape.count("new_users"),
        ResultShape.score("recall"),
        ResultShape.score("precision"),
        ResultShape.score("ndcg"),
        ResultShape.score("ndcg_error"),
        ResultShape.score("hit_rate"),
        ResultShape.score("coverage"));
  }

  @Override
  public void build(Wiring wiring) {
    Shelves shelves = log.shelvesWithUncounted(wiring);
    if (test != null) {
      evaluate(shelves, test.shelves(wiring), wiring);
      return;
    }
    HoldOut holdOut =
        switch (fitting.split()) {
          case TIME -> HoldOut.latest(options.holdout());
          case LAST -> HoldOut.last();
          case RANDOM -> HoldOut.atRandom(options.holdout(), options.seed());
        };
    if (isByOrder) {
      holdOut = holdOut.withRepeats();
    } else if (lists == ListKind.USERS) {
      LogFigures.noteRepeats(log, shelves, wiring);
    }
    HoldOut.Split split =
        shelves.apply(
            holdOut.withKinds(log.events().kinds()).withMaxShelf(Settings.maxShelf(options)));
    if (options.maxShelf() != null) {
      LogFigures.noteLeftOut(shelves.apply("CountLeftOut", Settings.countBooks(options)), wiring);
    }
    evaluate(split.training(), split.test(), wiring);
  }

  private void evaluate(Shelves training, Shelves heldOut, Wiring wiring) {
    Shelves editions = log.events().targetsOf(training);
    Shelves targets = Settings.byWork("CountByWork", editions, options, lookup, wiring);
    boolean hasPlain = !Set.of(Settings.AUTO, Settings.LATELY).containsAll(measures);
    boolean hasCarts = lists == ListKind.CARTS;
    ShelvesByBook byBook =
        hasPlain
            ? (hasCarts ? Settings.byOrder(targets, options) : targets)
                .apply(Settings.fanOutByBook(options))
            : null;
    Books counted =
        byBook == null || hasCarts ? targets.apply(Settings.countBooks(options)) : byBook.books();
    Books books = Settings.editions(editions, counted, options, lookup);
    LogFigures.note(books, wiring);
    score(POPULARITY, Recommend.from(NeighbourLists.none(counted)), targets, heldOut, wiring);
    for (String name : measures) {
      switch (name) {
        case Settings.AUTO -> {
          Shelves events = Settings.byWork("CountEventsByWork", training, options, lookup, wiring);
          score(
              name,
              Recommend.from(fitting.model(events, lookup, wiring, lists)),
              events,
              heldOut,
              wiring);
        }
        case Settings.LATELY ->
            score(name, Recommend.from(targets.apply(lately.asModel())), targets, heldOut, wiring);
        default ->
            score(
                name,
                Recommend.from(
                    requireNonNull(byBook)
                        .apply(
                            name,
                            Settings.similarBooks(name, options, options.neighbours()).asLists())),
                targets,
                heldOut,
                wiring);
      }
    }

    lookup.count(books, wiring);
    Overlaps overlaps = new Overlaps(training, books, wiring);
    suggesting.check(overlaps);
    fitting.check(overlaps);
    if (test != null) {
      overlaps.ofLog("test", heldOut);
    }
  }

  private void score(
      String name, Recommend recommend, Shelves training, Shelves heldOut, Wiring wiring) {
    wiring.keep(
        training
            .apply(
                "Evaluate " + name,
                Evaluate.of(suggesting.configure(recommend, lookup, wiring), heldOut)
                    .withLists(lists)
                    .withCartSize(options.together() ? 1 : Integer.MAX_VALUE))
            .apply(
                "Name " + name,
                Step.mapping(Ledger.CODER, score -> Ledger.of(new ModelScore(name, score)))));
  }

  @Override
  public void review(Outcome outcome, Wiring wiring) {

    List<ModelScore> scores =
        outcome.ledger().all(ModelScore.class).stream()
            .sorted(comparingInt(score -> measures.indexOf(score.model())))
            .toList();
    long tested = scores.get(0).accuracy().readings();
    if ((lists == ListKind.USERS && !log.events().has(EventColumns.Role.ORDER)) || test != null) {
      LogFigures.review(outcome, test == null ? tested : 0, log);
    } else {
      LogFigures.describe(outcome); // Not all held-out readings were tested, or some were repeats.
    }
    outcome.figure("testReadings", tested);
    outcome.say(
        "Those were for training; the test has "
            + Words.count(tested, lists == ListKind.CARTS ? "cart" : "reading")
            + ".");
    LogFigures.adviseRepeats(outcome, tested).ifPresent(outcome::warn);
    Overlaps.review(outcome);
    lookup.review(outcome);
    fitting.review(outcome);

    if (test != null) {
      if (test.events().columns().isEmpty() && lists != ListKind.PAGES && lists != ListKind.CARTS) {
        outcome.account("test").noteDistinct(tested);
      }
      reviewKnown(scores.get(0).accuracy(), outcome);
    } else if (fitting.split() == HoldOut.Way.RANDOM) {
      outcome.warn(
          "Readings were held out at random, which flatters: a model learns from what came later"
              + " than its test. Use --timeColumn if the log has dates.");
    }
    if (tested == 0 || LogFigures.of(outcome).books() == 0) {
      outcome.fail(
          "There are no readings to "
              + (tested == 0 ? "test" : "train")
              + " on. Check --test, --holdout, and that "
              + (lists == ListKind.CARTS
                  ? "some orders have two books."
                  : "--timeColumn has more than one time."));
      return;
    }
    outcome.models().addAll(scores);
    wiring.write(scores, EvaluateJob::emit, outcome.written());
  }

  private void reviewKnown(Accuracy score, Outcome outcome) {
    outcome.figure("testReadingsInLog", score.knownReadings());
    if (score.knownReadings() > 0 && lists != ListKind.REPEATS) {
      outcome.warn(
          "Of the "
              + Words.count(score.readings(), "reading")
              + " in --test, the input has "
              + Words.number(score.knownReadings())
              + " too. A user's own book is never suggested, so each counts as a miss. Give"
              + " --repeats=mixed to offer them, or leave them out of one of the two files.");
    }
  }

  private static void emit(ModelScore model, ResultRow row, Consumer<ResultRow> out) {
    Accuracy score = model.accuracy();
    row.start()
        .text(Text.of(model.model()))
        .count(score.top())
        .count(score.users())
        .count(score.newUsers());
    DoubleStream.of(
            score.recall(),
            score.precision(),
            score.ndcg(),
            score.ndcgError(),
            score.hitRate(),
            score.coverage())
        .forEach(figure -> row.score((float) (Math.round(figure * 1e6) / 1e6)));
    out.accept(row);
  }
}
