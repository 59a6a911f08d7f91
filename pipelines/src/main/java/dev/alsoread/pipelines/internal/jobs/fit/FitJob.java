package dev.alsoread.pipelines.internal.jobs.fit;

import static java.util.Objects.requireNonNullElse;

import dev.alsoread.pipelines.internal.domain.Inputs;
import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.domain.logs.Log;
import dev.alsoread.pipelines.internal.domain.logs.LogFigures;
import dev.alsoread.pipelines.internal.domain.lookups.BookLookup;
import dev.alsoread.pipelines.internal.jobs.Fitting;
import dev.alsoread.pipelines.internal.jobs.Job;
import dev.alsoread.pipelines.internal.jobs.Settings;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.options.FitOptions;
import dev.alsoread.pipelines.internal.places.Connectors;
import dev.alsoread.pipelines.internal.publish.report.Outcome;
import dev.alsoread.pipelines.internal.tables.ResultShape;
import dev.alsoread.transforms.Books;
import dev.alsoread.transforms.Shelves;
import dev.alsoread.transforms.views.ListKind;
import java.io.IOException;
import java.util.Optional;

/** files → GroupByUser → CountByWork → Fit → a saved model. */
public final class FitJob implements Job {
  private final FitOptions options;
  private final Fitting fitting;
  private final Log log;
  private final BookLookup lookup;

  public FitJob(RefitOptions options, Inputs inputs) throws IOException {
    this.options = options;
    inputs.refuse("on a model", "format", "partitionBy", "minRows");
    Optional<String> place = Connectors.describeOutput(options.output());
    if (requireNonNullElse(options.output(), "-").equals("-") || place.isPresent()) {
      throw new BadCall(
          "--output is "
              + place.orElse("missing")
              + ". Give a folder for the model: --output=model/");
    }
    fitting =
        options.model() == null
            ? new Fitting(options, null, true, inputs)
            : Fitting.again(options, options.model(), inputs);
    log = fitting.openLog(ListKind.USERS);
    lookup = new BookLookup(options, log, inputs, false, true);
  }

  @Override
  public ResultShape table() {
    return ResultShape.MODEL;
  }

  @Override
  public void build(Wiring wiring) {
    Shelves shelves = log.shelvesWithUncounted(wiring);
    Books books = shelves.apply(Settings.countBooks(options));
    LogFigures.note(books, wiring);
    Shelves works = Settings.byWork("CountByWork", shelves, options, lookup, wiring);
    wiring.keep(fitting.model(works, lookup, wiring, ListKind.USERS, ListKind.values()));
    lookup.count(books, wiring);
  }

  @Override
  public void review(Outcome outcome, Wiring wiring) {
    LogFigures.review(outcome, 0, log);
    lookup.review(outcome);
    fitting.review(outcome);
    if (LogFigures.of(outcome).books() == 0) {
      outcome.fail(
          "There are no readings to fit on, so no model was written. Check the input, and any"
              + " --where.");
    }
  }
}
