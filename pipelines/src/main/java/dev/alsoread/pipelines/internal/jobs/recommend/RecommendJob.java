package dev.alsoread.pipelines.internal.jobs.recommend;

import dev.alsoread.pipelines.internal.domain.Inputs;
import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.domain.logs.EventColumns;
import dev.alsoread.pipelines.internal.domain.logs.IdList;
import dev.alsoread.pipelines.internal.domain.logs.Log;
import dev.alsoread.pipelines.internal.domain.logs.LogFigures;
import dev.alsoread.pipelines.internal.domain.logs.SavedSimilar;
import dev.alsoread.pipelines.internal.domain.lookups.BookLookup;
import dev.alsoread.pipelines.internal.domain.lookups.Overlaps;
import dev.alsoread.pipelines.internal.domain.lookups.TitledWriter;
import dev.alsoread.pipelines.internal.jobs.Fitting;
import dev.alsoread.pipelines.internal.jobs.Job;
import dev.alsoread.pipelines.internal.jobs.RowsFromReaders;
import dev.alsoread.pipelines.internal.jobs.Settings;
import dev.alsoread.pipelines.internal.jobs.Suggesting;
import dev.alsoread.pipelines.internal.jobs.SuggestionRows;
import dev.alsoread.pipelines.internal.publish.report.Outcome;
import dev.alsoread.pipelines.internal.tables.ResultShape;
import dev.alsoread.transforms.Books;
import dev.alsoread.transforms.GroupByUser;
import dev.alsoread.transforms.Readings;
import dev.alsoread.transforms.Recommend;
import dev.alsoread.transforms.Shelves;
import dev.alsoread.transforms.ShelvesByBook;
import dev.alsoread.transforms.views.Repeats;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * files → GroupByUser → CountByWork → (Fit, or FanOutByBook → SimilarBooks, or what either saved) →
 * Recommend → rows.
 */
public final class RecommendJob implements Job {
  private final RecommendOptions options;
  private final String measure;
  private final Fitting fitting;
  private final Repeats repeats;
  private final Log log;
  private final @Nullable Log history;
  private final @Nullable SavedSimilar saved;
  private final Suggesting suggesting;
  private final @Nullable IdList users;
  private final BookLookup lookup;

  public RecommendJob(RecommendOptions options, Inputs inputs) throws IOException {
    this.options = options;
    repeats = Settings.repeats(options);
    inputs.prefer("model", "similar");
    inputs.prefer("measure", "similar");

    String savedSpec = options.similar();
    if (savedSpec != null) {
      inputs.refuse(
          "with --similar, whose scores are made already",
          "measure",
          "model",
          "alpha",
          "beta",
          "shrink");
    }
    measure = savedSpec != null ? "saved" : Settings.measureOrModel(options, inputs);
    if (!measure.equals(Settings.AUTO)) {
      inputs.refuse("unless --measure is auto", "describeBy", "split");
      if (repeats != Repeats.ONLY) {
        inputs.refuse("unless --measure is auto", "timeColumn");
      }
    }
    fitting = new Fitting(options, options.model(), measure.equals(Settings.AUTO), inputs);
    log = fitting.openLog(repeats.lists());
    history =
        options.history() == null
            ? null
            : log.history(
                options.history(),
                fitting.saved() == null ? log.events() : EventColumns.of(options, fitting.saved()));
    saved = savedSpec == null ? null : SavedSimilar.open(savedSpec, log.books(), inputs);
    suggesting = new Suggesting(options, log);
    users = log.userList("users", options.users());
    lookup = new BookLookup(options, log, inputs, true, fitting.isFitted());
  }

  @Override
  public ResultShape table() {
    return SuggestionRows.table(lookup, options.nest());
  }

  @Override
  public void build(Wiring wiring) {
    GroupByUser grouping = GroupByUser.create().withParallelism(wiring.parallelism());
    Shelves all;
    Shelves asking = null;
    if (history == null) {
      all = log.shelvesWithUncounted(wiring);
    } else {
      Readings latest = log.readings(wiring);
      asking = latest.apply("GroupInput", grouping);
      all = latest.and(history.readings(wiring)).apply("GroupBoth", grouping);
    }
    if (repeats == Repeats.NEVER && fitting.isFitted()) {
      LogFigures.noteRepeats(log, all, wiring);
    }
    boolean isAuto = measure.equals(Settings.AUTO);
    Shelves shelves = isAuto ? all : log.events().targetsOf(all);
    Shelves works = Settings.byWork("CountByWork", shelves, options, lookup, wiring);
    Books books;
    Recommend recommend;
    if (!isAuto && saved == null) {
      ShelvesByBook byBook = works.apply(Settings.fanOutByBook(options));
      books = Settings.editions(shelves, byBook.books(), options, lookup);
      LogFigures.note(books, wiring);
      recommend =
          Recommend.from(
              byBook.apply(
                  Settings.similarBooks(measure, options, options.neighbours()).asLists()));
    } else {
      books = countBooks(shelves, wiring);
      recommend =
          saved == null
              ? Recommend.from(fitting.model(works, lookup, wiring, repeats.lists()))
              : Recommend.from(
                  works.apply(saved.load(wiring).withMaxShelf(Settings.maxShelf(options))));
    }
    recommend = asking == null ? recommend : recommend.withUsersOf(asking);
    recommend =
        suggesting.configure(
            users == null ? recommend : recommend.withUsers(users.read(wiring)), lookup, wiring);
    boolean hasOtherBooks =
        saved != null || options.model() != null || lookup.describes() || lookup.hasRules();
    wiring.keep(
        works.apply(
            recommend.via(
                new TitledWriter(lookup, books::asKeys, hasOtherBooks, wiring)
                    .step(SuggestionRows::emit)
                    .alongside(
                        RowsFromReaders.counting(options.nest(), SuggestionRows::fromReaders)))));

    Overlaps overlaps = new Overlaps(shelves, books, wiring);
    suggesting.check(overlaps);
    fitting.check(overlaps);
    overlaps.ofUsers(users);
    if (saved != null) {
      overlaps.ofBooks("similar", saved.keys(wiring));
    }
  }

  private Books countBooks(Shelves shelves, Wiring wiring) {
    Books books = shelves.apply(Settings.countBooks(options));
    if (saved == null && options.model() == null) {
      LogFigures.note(books, wiring);
    } else {
      wiring.note(books.counts()); // No pair is counted, so no user is heavy.
    }
    return books;
  }

  @Override
  public void review(Outcome outcome, Wiring wiring) {
    LogFigures.review(outcome, 0, log);
    fitting.review(outcome);
    LogFigures.adviseRepeats(outcome, 0).ifPresent(outcome::say);
    RowsFromReaders.review(outcome);
    Overlaps.review(outcome);
    lookup.review(outcome);
    if (saved != null) {
      saved.review(outcome, options.neighbours());
    }
    if (outcome.written().rows() == 0) {
      outcome.warn(
          "There is nothing to suggest: "
              + (LogFigures.of(outcome).users() < 2
                  ? "the log has fewer than two users. Check which column was read as the user, and"
                      + " any --where."
                  : "no book that a user lacks has --minShared="
                      + options.minShared()
                      + " readers"
                      + (lookup.hasRules()
                              || options.candidates() != null
                              || options.exclude() != null
                          ? " and may be offered."
                          : ".")));
    }
  }
}
