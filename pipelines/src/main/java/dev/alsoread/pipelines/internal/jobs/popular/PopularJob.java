package dev.alsoread.pipelines.internal.jobs.popular;

import dev.alsoread.pipelines.internal.domain.Inputs;
import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.domain.logs.IdList;
import dev.alsoread.pipelines.internal.domain.logs.Log;
import dev.alsoread.pipelines.internal.domain.logs.LogFigures;
import dev.alsoread.pipelines.internal.domain.lookups.BookLookup;
import dev.alsoread.pipelines.internal.domain.lookups.Overlaps;
import dev.alsoread.pipelines.internal.domain.lookups.TitledWriter;
import dev.alsoread.pipelines.internal.domain.lookups.Titles;
import dev.alsoread.pipelines.internal.jobs.Job;
import dev.alsoread.pipelines.internal.jobs.Settings;
import dev.alsoread.pipelines.internal.publish.report.Outcome;
import dev.alsoread.pipelines.internal.tables.ResultRow;
import dev.alsoread.pipelines.internal.tables.ResultShape;
import dev.alsoread.transforms.Books;
import dev.alsoread.transforms.Popular;
import dev.alsoread.transforms.PopularBook;
import dev.alsoread.transforms.Shelves;
import dev.alsoread.transforms.views.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** files → GroupByUser → CountByWork → Popular → rows. */
public final class PopularJob implements Job {
  private static final ResultShape.Column BOOK = ResultShape.text("book");

  private final PopularOptions options;
  private final Popular popular;
  private final Log log;
  private final BookLookup lookup;
  private final @Nullable IdList candidates;

  public PopularJob(PopularOptions options, Inputs inputs) throws IOException {
    this.options = options;
    popular = Settings.popular(options, inputs, options.minShared()).withTop(options.top());
    log = Log.ofInput(options, inputs);
    lookup = new BookLookup(options, log, inputs, true, false);
    candidates = log.bookList("candidates", options.candidates());
  }

  @Override
  public ResultShape table() {
    List<ResultShape.Column> columns =
        new ArrayList<>(
            List.of(
                ResultShape.count("rank"),
                BOOK,
                ResultShape.score("score"),
                ResultShape.count("readers")));
    String per = options.per();
    if (per != null) {
      boolean isTaken = columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(per));
      columns.add(0, ResultShape.text(isTaken ? "per" : per));
    }
    return ResultShape.of(per == null ? 1 : 2, columns.toArray(ResultShape.Column[]::new))
        .plus(lookup.columnsFor(BOOK));
  }

  @Override
  public void build(Wiring wiring) {
    Shelves shelves = log.events().targetsOf(log.shelves(wiring));
    Books books = shelves.apply(Settings.countBooks(options));
    wiring.note(books.counts());
    Popular list = lookup.hasRules() ? popular.withRules(lookup.ruleBook(wiring)) : popular;
    list = candidates == null ? list : list.withCandidates(candidates.read(wiring));
    Shelves works = Settings.byWork("CountByWork", shelves, options, lookup, wiring);
    TitledWriter writer = new TitledWriter(lookup, books::asKeys, lookup.hasRules(), wiring);
    wiring.keep(
        options.per() == null
            ? works
                .apply(list)
                .apply(
                    "Write",
                    writer.step((entry, titles, row, out) -> emit(entry, titles, row.start(), out)))
            : works
                .apply(log.hasGroups() ? list.perKind() : list.per(lookup.groups(wiring)))
                .apply("Write", writer.step(PopularJob::emitPer)));
    new Overlaps(shelves, books, wiring).ofBooks(candidates);
  }

  /** Rows with no value are in no list. */
  private static void emitPer(
      KV<String, PopularBook> entry, Titles titles, ResultRow row, Consumer<ResultRow> out) {
    if (!entry.getKey().isEmpty()) {
      emit(entry.getValue(), titles, row.start().text(Text.of(entry.getKey())), out);
    }
  }

  private static void emit(
      PopularBook entry, Titles titles, ResultRow row, Consumer<ResultRow> out) {
    Text book = Text.of(entry.book());
    titles.add(
        book, row.count(entry.rank()).text(book).score(entry.score()).count(entry.readers()));
    out.accept(row);
  }

  @Override
  public void review(Outcome outcome, Wiring wiring) {
    LogFigures.review(outcome, 0, log);
    if (!log.idleColumns().isEmpty()) {
      outcome.say(
          "To count guests' orders and leave out returns, give "
              + String.join(" ", log.idleColumns())
              + ".");
    }
    Overlaps.review(outcome);
    lookup.review(outcome);
    if (outcome.written().rows() == 0) {
      outcome.warn(
          "No book has --minShared="
              + options.minShared()
              + " readers"
              + (lookup.hasRules() || candidates != null ? " and passes the rules." : "."));
    }
  }
}
