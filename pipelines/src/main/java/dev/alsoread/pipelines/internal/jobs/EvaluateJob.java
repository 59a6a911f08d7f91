package dev.alsoread.pipelines.internal.jobs;

import static java.util.Comparator.comparingInt;

import dev.alsoread.pipelines.internal.encoding.ResultRow;
import dev.alsoread.pipelines.internal.encoding.ResultShape;
import dev.alsoread.pipelines.internal.joins.Overlaps;
import dev.alsoread.pipelines.internal.ledger.Ledger;
import dev.alsoread.pipelines.internal.logs.Log;
import dev.alsoread.pipelines.internal.logs.LogFigures;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.options.EvaluateOptions;
import dev.alsoread.pipelines.internal.report.ModelScore;
import dev.alsoread.pipelines.internal.report.Outcome;
import dev.alsoread.pipelines.internal.wiring.Inputs;
import dev.alsoread.pipelines.internal.wiring.Wiring;
import dev.alsoread.transforms.Accuracy;
import dev.alsoread.transforms.Evaluate;
import dev.alsoread.transforms.HoldOut;
import dev.alsoread.transforms.NeighbourLists;
import dev.alsoread.transforms.Shelves;
import dev.alsoread.transforms.ShelvesByBook;
import dev.alsoread.transforms.SimilarBooks;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.Text;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * files → GroupByUser → HoldOut → FanOutByBook → for each model, SimilarBooks → Evaluate → rows.
 */
final class EvaluateJob implements Job {
  private static final String POPULARITY = "popularity";

  private final EvaluateOptions options;
  private final Map<String, SimilarBooks> measures;
  private final Log log;
  private final @Nullable Log test;
  private final Suggesting suggesting;

  EvaluateJob(EvaluateOptions options, Inputs inputs) throws IOException {
    this.options = options;
    String testSpec = options.test();
    if (testSpec != null) {
      inputs.refuse("with --test", "holdout", "timeColumn", "seed");
    } else if (options.timeColumn() != null) {
      inputs.refuse("with --timeColumn", "seed");
    }
    measures = Settings.similarBooksByMeasure(options, inputs, options.neighbours(), 1);
    log = Log.ofInput(options, inputs, options.timeColumn());
    test = log.sideLog("test", testSpec);
    suggesting = new Suggesting(options, log);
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
    } else {
      HoldOut.Split split =
          shelves.apply(
              options.timeColumn() == null
                  ? HoldOut.atRandom(options.holdout(), options.seed())
                  : HoldOut.latest(options.holdout()));
      evaluate(split.training(), split.test(), wiring);
    }
  }

  private void evaluate(Shelves training, Shelves heldOut, Wiring wiring) {
    ShelvesByBook byBook = Settings.fanOutByBook(training, options, wiring);
    Map<String, NeighbourLists> models = new LinkedHashMap<>();
    models.put(POPULARITY, NeighbourLists.none(byBook.books()));
    measures.forEach((name, similar) -> models.put(name, byBook.apply(name, similar.asLists())));
    models.forEach(
        (name, lists) ->
            wiring.keep(
                training
                    .apply(
                        "Evaluate " + name,
                        Evaluate.of(suggesting.recommend(lists, wiring), heldOut))
                    .apply(
                        "Name " + name,
                        Step.mapping(
                            Ledger.CODER, score -> Ledger.of(new ModelScore(name, score))))));
    Overlaps overlaps = new Overlaps(training, byBook.books(), wiring);
    suggesting.check(overlaps);
    if (test != null) {
      overlaps.ofLog("test", heldOut);
    }
  }

  @Override
  public void review(Outcome outcome, Wiring wiring) {
    List<String> order = List.copyOf(measures.keySet());
    List<ModelScore> scores =
        outcome.ledger().all(ModelScore.class).stream()
            .sorted(comparingInt(score -> order.indexOf(score.model())))
            .toList();
    long tested = scores.get(0).accuracy().readings();
    LogFigures.review(outcome, test == null ? tested : 0);
    outcome.figure("testReadings", tested);
    outcome.say("Those were for training; the test has " + Words.count(tested, "reading") + ".");
    Overlaps.review(outcome);
    log.reviewTimes(outcome);
    if (test != null) {
      outcome.account("test").noteDistinct(tested);
      reviewKnown(scores.get(0).accuracy(), outcome);
    } else if (options.timeColumn() == null) {
      outcome.warn(
          "Readings were held out at random, which flatters: a model learns from what came later"
              + " than its test. Use --timeColumn if the log has dates.");
    }
    if (tested == 0 || LogFigures.of(outcome).books() == 0) {
      outcome.fail(
          "There are no readings to "
              + (tested == 0 ? "test" : "train")
              + " on. Check --test, --holdout, and that --timeColumn has more than one time.");
      return;
    }
    outcome.models().addAll(scores);
    wiring.write(scores, EvaluateJob::emit, outcome.written());
  }

  private static void reviewKnown(Accuracy score, Outcome outcome) {
    outcome.figure("testReadingsInLog", score.knownReadings());
    if (score.knownReadings() > 0) {
      outcome.warn(
          "Of the "
              + Words.count(score.readings(), "reading")
              + " in --test, the input has "
              + Words.number(score.knownReadings())
              + " too. A user's own book is never suggested, so each counts as a miss. Leave them"
              + " out of one of the two files.");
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
