package dev.alsoread.pipelines.internal.jobs.serve;

import static java.util.Objects.requireNonNullElse;

import dev.alsoread.pipelines.internal.domain.lookups.BookIndex;
import dev.alsoread.pipelines.internal.jobs.PageRows;
import dev.alsoread.pipelines.internal.jobs.SuggestionRows;
import dev.alsoread.pipelines.internal.tables.ResultRow;
import dev.alsoread.pipelines.internal.tables.ResultShape;
import dev.alsoread.pipelines.internal.tables.json.JsonLinesCodec;
import dev.alsoread.pipelines.internal.tables.values.IdForm;
import dev.alsoread.pipelines.internal.tables.values.Spaces;
import dev.alsoread.transforms.Choice;
import dev.alsoread.transforms.Recommender;
import dev.alsoread.transforms.views.FitSummary;
import dev.alsoread.transforms.views.ListKind;
import dev.alsoread.transforms.views.Repeats;
import dev.alsoread.transforms.views.SuggestionsView;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * One model with its history and its lookup, which answers with the JSON that {@code --nest}
 * writes. It never changes, so no reply mixes two of them. Each list takes a {@code watch}, which
 * is run often while books are tested, and may throw to end the work.
 */
public final class Snapshot {
  private final Recommender recommender;
  private final Instant savedAt;
  private final Repeats repeats;
  private final Forms forms;
  private final BookTests tests;
  private final BookIndex index;
  private final int books;

  /** How ids are read, and how entries are written. */
  record Forms(IdForm users, IdForm books, ResultShape pages, ResultShape suggestions) {}

  Snapshot(
      Recommender recommender,
      Instant savedAt,
      Repeats repeats,
      Forms forms,
      BookTests tests,
      BookIndex index) {
    this.recommender = recommender;
    this.savedAt = savedAt;
    this.repeats = repeats;
    this.forms = forms;
    this.tests = tests;
    this.index = index;
    books = recommender.books().size();
  }

  public byte[] page(String book, ListQuery query, Runnable watch) {
    return recommender.similar(
        id(book),
        choice(query, watch),
        list ->
            JsonLinesCodec.items(
                forms.pages,
                out ->
                    PageRows.emit(
                        list, true, tests.titles().forThread(), new ResultRow(forms.pages), out)));
  }

  /** For a visitor, of whom only the query's books are known. */
  public byte[] forShelf(ListQuery query, Runnable watch) {
    return forUser("", query, watch);
  }

  public byte[] forUser(String user, ListQuery query, Runnable watch) {
    return recommender
        .withRepeats(requireNonNullElse(query.repeats(), user.isEmpty() ? Repeats.NEVER : repeats))
        .recommend(
            forms.users.compared(Spaces.trim(user)),
            ids(query.books()),
            choice(query, watch),
            this::json);
  }

  public byte[] forCart(ListQuery query, Runnable watch) {
    return recommender.cart(ids(query.books()), choice(query, watch), this::json);
  }

  private byte[] json(SuggestionsView list) {
    return JsonLinesCodec.items(
        forms.suggestions,
        out ->
            SuggestionRows.emit(
                list, tests.titles().forThread(), new ResultRow(forms.suggestions), out));
  }

  private Choice choice(ListQuery query, Runnable watch) {
    Choice all = Choice.top(query.top()).excluding(ids(query.exclude()));
    Choice some = query.among() == null ? all : all.among(ids(query.among()));
    return tests
        .of(query.where())
        .map(
            test ->
                some.where(
                    book -> {
                      watch.run();
                      return test.test(book);
                    }))
        .orElse(some);
  }

  private String id(String book) {
    return forms.books.compared(Spaces.trim(book));
  }

  private List<String> ids(List<String> books) {
    return books.stream().map(this::id).toList();
  }

  public List<BookIndex.Card> search(String words, int top) {
    return index.search(words, top);
  }

  public List<BookIndex.Card> describe(List<String> books) {
    return ids(books).stream().flatMap(book -> index.find(book).stream()).toList();
  }

  public Instant savedAt() {
    return savedAt;
  }

  /** How many the model knows. */
  public int books() {
    return books;
  }

  public Map<ListKind, FitSummary> summaries() {
    return recommender.summaries();
  }
}
