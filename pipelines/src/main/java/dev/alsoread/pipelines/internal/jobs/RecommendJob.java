package dev.alsoread.pipelines.internal.jobs;

import dev.alsoread.pipelines.internal.encoding.ResultRow;
import dev.alsoread.pipelines.internal.encoding.ResultShape;
import dev.alsoread.pipelines.internal.joins.Overlaps;
import dev.alsoread.pipelines.internal.joins.TitleLookup;
import dev.alsoread.pipelines.internal.joins.Titles;
import dev.alsoread.pipelines.internal.ledger.Ledger;
import dev.alsoread.pipelines.internal.logs.IdList;
import dev.alsoread.pipelines.internal.logs.Log;
import dev.alsoread.pipelines.internal.logs.LogFigures;
import dev.alsoread.pipelines.internal.logs.SavedSimilar;
import dev.alsoread.pipelines.internal.options.RecommendOptions;
import dev.alsoread.pipelines.internal.report.Outcome;
import dev.alsoread.pipelines.internal.wiring.Inputs;
import dev.alsoread.pipelines.internal.wiring.Wiring;
import dev.alsoread.transforms.Books;
import dev.alsoread.transforms.CountBooks;
import dev.alsoread.transforms.NeighbourLists;
import dev.alsoread.transforms.Recommend;
import dev.alsoread.transforms.Shelves;
import dev.alsoread.transforms.SimilarBooks;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.SuggestionsView;
import dev.alsoread.transforms.views.Text;
import dev.alsoread.transforms.views.TextList;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** files → GroupByUser → (FanOutByBook → SimilarBooks, or a saved result) → Recommend → rows. */
final class RecommendJob implements Job {
  private static final ResultShape.Column BOOK = ResultShape.text("book");
  private static final ResultShape.Column BECAUSE = ResultShape.list("because");
  private static final Slice SIMILAR = Slice.of("similar");
  private static final Slice POPULAR = Slice.of("popular");

  private final RecommendOptions options;
  private final SimilarBooks similarBooks;
  private final Log log;
  private final @Nullable SavedSimilar saved;
  private final Suggesting suggesting;
  private final @Nullable IdList users;
  private final TitleLookup lookup;

  RecommendJob(RecommendOptions options, Inputs inputs) throws IOException {
    this.options = options;
    String savedSpec = options.similar();
    if (savedSpec != null) {
      inputs.refuse(
          "with --similar, whose scores are made already",
          "measure",
          "minShared",
          "alpha",
          "beta",
          "shrink");
    }
    similarBooks = Settings.similarBooks(options, inputs, options.neighbours(), 1);
    log = Log.ofInput(options, inputs);
    saved = savedSpec == null ? null : SavedSimilar.open(savedSpec, log.books(), inputs);
    suggesting = new Suggesting(options, log);
    users = log.userList("users", options.users());
    lookup = new TitleLookup(options, log.books(), inputs);
  }

  @Override
  public ResultShape table() {
    return ResultShape.of(
            2,
            ResultShape.text("user"),
            ResultShape.count("rank"),
            BOOK,
            ResultShape.score("score"),
            ResultShape.text("source"),
            BECAUSE)
        .plus(lookup.columnsFor(BOOK))
        .plus(lookup.columnsFor(BECAUSE));
  }

  @Override
  public void build(Wiring wiring) {
    Shelves shelves = log.shelvesWithUncounted(wiring);
    NeighbourLists lists =
        saved == null
            ? Settings.fanOutByBook(shelves, options, wiring).apply(similarBooks.asLists())
            : shelves.apply(saved.load(wiring).withMaxShelf(Settings.maxShelf(options)));
    Recommend recommend = suggesting.recommend(lists, wiring);
    Step<SuggestionsView, Ledger> writer = lookup.writer(wiring, lists.books(), RecommendJob::emit);
    wiring.keep(
        shelves.apply(
            (users == null ? recommend : recommend.withUsers(users.read(wiring))).via(writer)));
    checkSideFiles(shelves, lists.books(), wiring);
  }

  private void checkSideFiles(Shelves shelves, Books books, Wiring wiring) {
    // With saved lists, the books are theirs as well as the log's.
    Books read =
        saved == null
            ? books
            : shelves.apply(CountBooks.create().withMaxShelf(Settings.maxShelf(options)));
    Overlaps overlaps = new Overlaps(shelves, read, wiring);
    suggesting.check(overlaps);
    overlaps.ofUsers(users);
    if (saved != null) {
      wiring.note(read.counts());
      overlaps.ofBooks("similar", saved.keys(wiring));
    }
  }

  private static void emit(
      SuggestionsView list, Titles titles, ResultRow row, Consumer<ResultRow> out) {
    for (int i = 0; i < list.size(); i++) {
      Text book = list.book(i);
      TextList because = list.because(i);
      row.start()
          .text(list.user())
          .rank(i + 1L)
          .text(book)
          .score(list.score(i))
          .text(list.isPopular(i) ? POPULAR : SIMILAR)
          .list(because);
      titles.add(book, row);
      titles.addLists(because, row);
      out.accept(row);
    }
  }

  @Override
  public void review(Outcome outcome, Wiring wiring) {
    LogFigures.review(outcome, 0);
    Overlaps.review(outcome);
    lookup.review(outcome);
    if (saved != null) {
      saved.review(outcome, options.neighbours());
    }
    if (outcome.written().rows() == 0) {
      outcome.warn(
          "There is nothing to suggest. Check that the ids in any --users or --candidates are"
              + " written as in the log.");
    }
  }
}
