package dev.alsoread.pipelines.internal.jobs.serve;

import static java.util.Objects.requireNonNull;

import dev.alsoread.pipelines.internal.domain.Inputs;
import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.domain.logs.BookSource;
import dev.alsoread.pipelines.internal.domain.logs.EventColumns;
import dev.alsoread.pipelines.internal.domain.logs.IdList;
import dev.alsoread.pipelines.internal.domain.logs.Log;
import dev.alsoread.pipelines.internal.domain.logs.SavedModel;
import dev.alsoread.pipelines.internal.domain.lookups.BookIndex;
import dev.alsoread.pipelines.internal.domain.lookups.BookLookup;
import dev.alsoread.pipelines.internal.domain.lookups.Titles;
import dev.alsoread.pipelines.internal.jobs.Job;
import dev.alsoread.pipelines.internal.jobs.PageRows;
import dev.alsoread.pipelines.internal.jobs.SameBooks;
import dev.alsoread.pipelines.internal.jobs.Settings;
import dev.alsoread.pipelines.internal.jobs.SuggestionRows;
import dev.alsoread.pipelines.internal.publish.report.Outcome;
import dev.alsoread.pipelines.internal.tables.ResultShape;
import dev.alsoread.transforms.Recommender;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** model, history, lookup → Recommender → a {@link Snapshot}, all in this process. */
public final class ServeJob implements Job {
  private final ServeOptions options;
  private final Inputs inputs;
  private final SavedModel model;
  private final @Nullable Log history;
  private final @Nullable Log exclude;
  private final @Nullable IdList candidates;
  private final BookLookup lookup;

  /** Any fit is over by now, so the options name a model. */
  public ServeJob(ServeOptions options, Inputs inputs) throws IOException {
    this.options = options;
    this.inputs = inputs;
    model = SavedModel.open(requireNonNull(options.model()), options, inputs);
    EventColumns events = EventColumns.of(options, model);
    String earlier = options.history();
    if (earlier != null) {
      history = Log.of(inputs.source("history", earlier), options, inputs, events, null);
    } else if (!options.input().isEmpty()) {
      history = Log.ofInput(options, inputs, events, Set.of());
    } else {
      inputs.refuse("without --history", "table", "query", "where", "exclude");
      history = null;
    }
    exclude = history == null ? null : history.sideLog("exclude", options.exclude());
    BookSource books = history == null ? model.asBooks(options, inputs) : history;
    candidates = books.bookList("candidates", options.candidates());
    lookup = new BookLookup(options, books, inputs, true, true);
  }

  @Override
  public ResultShape table() {
    return SuggestionRows.table(lookup, true);
  }

  /** The model with its users, which is the slow part to read. */
  public Recommender withUsers(Wiring wiring) throws IOException {
    Recommender whole = Recommender.copyOf(model.folder());
    SameBooks books = new SameBooks(whole);
    books.require(history, wiring);
    books.require(exclude, wiring);
    if (history != null) {
      whole = whole.withHistory(readings -> history.read(wiring, readings));
    }
    return exclude == null
        ? whole
        : whole.withExclusions(readings -> exclude.read(wiring, readings));
  }

  /** Adds all that the lookup gives. */
  public Snapshot snapshot(Recommender withUsers, Wiring wiring) throws IOException {
    Titles titles = lookup.titles(wiring).open();
    SameBooks books = new SameBooks(withUsers);
    books.require(lookup, titles);
    Set<String> offered = candidates == null ? null : Set.copyOf(candidates.read(wiring));
    if (offered != null) {
      books.require("candidates", offered);
    }
    BookIndex index = new BookIndex(withUsers.books());
    lookup.describeTo(index, wiring);
    return new Snapshot(
        lookup.applyTo(withUsers, wiring),
        model.savedAt(),
        Settings.repeats(options),
        new Snapshot.Forms(
            inputs.ids("user", options.userIds()).form(),
            inputs.ids("book", options.bookIds()).form(),
            PageRows.table(lookup, true, true),
            table()),
        new BookTests(titles, lookup.shown(), inputs.times(), offered),
        index);
  }

  /** It runs no pipeline. */
  @Override
  public void build(Wiring wiring) {}

  @Override
  public void review(Outcome outcome, Wiring wiring) {}
}
