package dev.alsoread.pipelines.internal.jobs.similar;

import dev.alsoread.pipelines.internal.domain.Inputs;
import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.domain.logs.BookSource;
import dev.alsoread.pipelines.internal.domain.logs.IdList;
import dev.alsoread.pipelines.internal.domain.logs.Log;
import dev.alsoread.pipelines.internal.domain.logs.LogFigures;
import dev.alsoread.pipelines.internal.domain.logs.SavedModel;
import dev.alsoread.pipelines.internal.domain.lookups.BookLookup;
import dev.alsoread.pipelines.internal.domain.lookups.Overlaps;
import dev.alsoread.pipelines.internal.domain.lookups.TitledWriter;
import dev.alsoread.pipelines.internal.jobs.Fitting;
import dev.alsoread.pipelines.internal.jobs.Job;
import dev.alsoread.pipelines.internal.jobs.PageRows;
import dev.alsoread.pipelines.internal.jobs.RowsFromReaders;
import dev.alsoread.pipelines.internal.jobs.Settings;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.places.staging.Ledger;
import dev.alsoread.pipelines.internal.publish.report.Outcome;
import dev.alsoread.pipelines.internal.tables.ResultShape;
import dev.alsoread.transforms.BookPages;
import dev.alsoread.transforms.Books;
import dev.alsoread.transforms.KeyedRows;
import dev.alsoread.transforms.MatchCounts;
import dev.alsoread.transforms.Model;
import dev.alsoread.transforms.Shelves;
import dev.alsoread.transforms.ShelvesByBook;
import dev.alsoread.transforms.SimilarBooks;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.ListKind;
import dev.alsoread.transforms.views.NeighboursView;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** files → GroupByUser → CountByWork → (Fit → BookPages, or FanOutByBook → SimilarBooks) → rows. */
public final class SimilarBooksJob implements Job {

  private final SimilarBooksOptions options;
  private final String measure;
  private final Fitting fitting;
  private final @Nullable Log log;
  private final BookLookup lookup;
  private final @Nullable IdList candidates;

  public SimilarBooksJob(SimilarBooksOptions options, Inputs inputs) throws IOException {
    this.options = options;
    measure = Settings.measureOrModel(options, inputs);
    if (!isAuto()) {
      inputs.refuse(
          "unless --measure is auto", "kindColumn", "target", "offerAgain", "split", "neighbours");
      if (!options.together()) {
        inputs.refuse("unless --measure is auto, or with --together", "timeColumn");
      }
    }
    fitting = new Fitting(options, options.model(), isAuto(), inputs);
    SavedModel saved = fitting.saved();
    BookSource books;
    if (!options.input().isEmpty()) {
      log = fitting.openLog(options.together() ? ListKind.CARTS : ListKind.USERS);
      books = log;
    } else if (saved != null) {
      inputs.refuse(
          "without --input", "where", "withoutUsers", "maxShelf", "orderColumn", "quantityColumn");
      log = null;
      books = saved.asBooks(options, inputs);
    } else {
      throw new BadCall("--input is missing. Give --input=PATH, or a saved --model.");
    }
    lookup = new BookLookup(options, books, inputs, true, fitting.isFitted());
    candidates = books.bookList("candidates", options.candidates());
  }

  private boolean isAuto() {
    return measure.equals(Settings.AUTO);
  }

  private ListKind kind() {
    return options.together() ? ListKind.CARTS : ListKind.PAGES;
  }

  private boolean hasSource() {
    return isAuto() || lookup.describes();
  }

  @Override
  public ResultShape table() {
    return PageRows.table(lookup, hasSource(), options.nest());
  }

  @Override
  public void build(Wiring wiring) {
    if (log == null) {
      Model model = fitting.savedModel(wiring, kind());
      wiring.keep(model.apply(pages(wiring).via(writer(model::asKeys, wiring))));
      return;
    }
    Shelves shelves = log.shelves(wiring);
    Shelves works = Settings.byWork("CountByWork", shelves, options, lookup, wiring);
    Books books;
    if (isAuto()) {
      books = shelves.apply(Settings.countBooks(options));
      LogFigures.note(books, wiring); // First, as Spark works in the order of the graph.
      Model model = fitting.model(works, lookup, wiring, kind());
      wiring.keep(
          model.apply(pages(wiring).withEditions(works).via(writer(books::asKeys, wiring))));
    } else {
      ShelvesByBook byBook =
          (options.together() ? Settings.byOrder(works, options) : works)
              .apply(Settings.fanOutByBook(options));
      books =
          options.together()
              ? shelves.apply(Settings.countBooks(options))
              : Settings.editions(shelves, byBook.books(), options, lookup);
      LogFigures.note(books, wiring);
      wiring.keep(byBook.apply(byMeasure(wiring).via(writer(books::asKeys, wiring))));
    }
    Overlaps overlaps = new Overlaps(shelves, books, wiring);
    overlaps.ofBooks(candidates);
    fitting.check(overlaps);
  }

  private BookPages pages(Wiring wiring) {
    BookPages pages =
        (options.together() ? BookPages.together() : BookPages.create()).withTop(options.top());
    pages = lookup.hasRules() ? pages.withRules(lookup.ruleBook(wiring)) : pages;
    return candidates == null ? pages : pages.withCandidates(candidates.read(wiring));
  }

  private SimilarBooks byMeasure(Wiring wiring) {
    SimilarBooks lists = Settings.similarBooks(measure, options, options.top());
    lists = lookup.describes() ? lists.withDescriptions(lookup.descriptions(wiring)) : lists;
    lists = lookup.hasRules() ? lists.withRules(lookup.ruleBook(wiring)) : lists;
    return candidates == null ? lists : lists.withCandidates(candidates.read(wiring));
  }

  private Step<NeighboursView, Ledger> writer(Supplier<KeyedRows> books, Wiring wiring) {
    boolean hasSource = hasSource();
    TitledWriter titled =
        new TitledWriter(
            lookup,
            books,
            lookup.describes() || lookup.hasRules() || fitting.saved() != null,
            wiring);
    Step<NeighboursView, Ledger> writer =
        titled
            .<NeighboursView>step(
                (list, titles, row, out) -> PageRows.emit(list, hasSource, titles, row, out))
            .alongside(RowsFromReaders.counting(options.nest(), PageRows::fromReaders));
    return lookup.isGiven() ? writer.alongside(titled.counting().andThen(Ledger.noting())) : writer;
  }

  @Override
  public void review(Outcome outcome, Wiring wiring) {
    if (log != null) {
      LogFigures.review(outcome, 0, log);
    }
    fitting.review(outcome);
    RowsFromReaders.review(outcome);
    Overlaps.review(outcome);
    lookup.review(outcome);
    if (lookup.isGiven()) {
      MatchCounts rows = MatchCounts.sum(outcome.ledger().all(MatchCounts.class));
      long listed =
          outcome.ledger().all(TitledWriter.Listed.class).stream()
              .mapToLong(TitledWriter.Listed::books)
              .sum();
      outcome.figure("lookupBooks", rows.rightMatched() + rows.rightUnmatched());
      outcome.figure("lookupBooksWithList", listed);
      outcome.say(
          "Of the lookup's "
              + Words.count(rows.rightMatched() + rows.rightUnmatched(), "book")
              + ", "
              + Words.number(listed)
              + " have a list.");
    }
    if (outcome.written().rows() == 0) {
      outcome.warn(
          "No book has a neighbour. Try --minShared=1, and check which columns were read as the "
              + (options.together() ? "order" : "user")
              + " and the book"
              + (lookup.hasRules() || candidates != null
                  ? ", and that some books pass the rules."
                  : "."));
    }
  }
}
