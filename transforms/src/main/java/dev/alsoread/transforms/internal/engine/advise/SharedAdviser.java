package dev.alsoread.transforms.internal.engine.advise;

import static java.util.Objects.requireNonNullElseGet;

import dev.alsoread.transforms.internal.engine.count.Census;
import dev.alsoread.transforms.internal.engine.count.ShelfSizes;
import dev.alsoread.transforms.internal.engine.model.BookTable;
import dev.alsoread.transforms.internal.engine.model.WholeModel;
import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.packed.Texts;
import dev.alsoread.transforms.internal.engine.rules.RuleIndex;
import dev.alsoread.transforms.internal.engine.rules.RuleValues;
import dev.alsoread.transforms.internal.engine.shelves.ReadingWriter;
import dev.alsoread.transforms.internal.engine.shelves.ShelfIndex;
import dev.alsoread.transforms.internal.engine.shelves.Shelver;
import dev.alsoread.transforms.rules.Works;
import dev.alsoread.transforms.views.SuggestionsView;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Answers single users on any number of threads, from a model and all else that one process holds.
 */
public final class SharedAdviser implements Serializable {
  private final WholeModel model;
  private final @Nullable RuleValues values;
  private final ShelfIndex history;
  private final ShelfIndex exclusions;
  private final transient @Nullable RuleIndex rules;
  private final transient Queue<Adviser> idle = new ConcurrentLinkedQueue<>();

  public SharedAdviser(WholeModel model) {
    this(model, null, ShelfIndex.NONE, ShelfIndex.NONE);
  }

  private SharedAdviser(
      WholeModel model, @Nullable RuleValues values, ShelfIndex history, ShelfIndex exclusions) {
    this.model = model;
    this.values = values;
    this.history = history;
    this.exclusions = exclusions;
    BookTable books = model.books();
    rules =
        values == null
            ? null
            : new RuleIndex(
                values,
                books.codes().texts(),
                books.readBooks(),
                editions(values, history),
                new Texts());
  }

  /** The books from the most read, if there are works to choose an edition of. */
  private static Texts editions(RuleValues values, ShelfIndex history) {
    Census census = new Census(ShelfSizes.LIMIT);
    if (values.rules().stream().anyMatch(Works.class::isInstance)) {
      history.forEach(census::count);
    }
    return census.catalogue().ids();
  }

  private Object readResolve() {
    return new SharedAdviser(model, values, history, exclusions);
  }

  public WholeModel model() {
    return model;
  }

  public SharedAdviser withRules(RuleValues known) {
    return new SharedAdviser(model, known, history, exclusions);
  }

  public SharedAdviser withHistory(ShelfIndex log) {
    return new SharedAdviser(model, values, log, exclusions);
  }

  public SharedAdviser withExclusions(ShelfIndex log) {
    return new SharedAdviser(model, values, history, log);
  }

  public ShelfIndex history() {
    return history;
  }

  /** The books that a list may name. */
  public Dictionary books() {
    return rules == null ? model.books().codes() : rules.codes();
  }

  /**
   * What {@code use} makes of the list for a user's history and the {@code more} they have read.
   */
  public <T> T advise(
      Slice user, Consumer<ReadingWriter> more, Request request, Function<SuggestionsView, T> use) {
    List<Pairs> readings = new ArrayList<>();
    ReadingWriter writer = new ReadingWriter(Integer.MAX_VALUE, readings::add);
    history.copy(user, writer);
    more.accept(writer);
    writer.flush();
    return use(
        adviser -> {
          Query query =
              readings.isEmpty() ? Query.EMPTY : adviser.queries(Shelver.shelve(readings)).apply(0);
          return use.apply(
              adviser.forUser(user, query, request.excluding(exclusions.booksOf(user, books()))));
        });
  }

  /** Lends an adviser that no other thread has. */
  public <T> T use(Function<Adviser, T> work) {
    Adviser adviser = requireNonNullElseGet(idle.poll(), () -> new Adviser(model, rules));
    T result = work.apply(adviser);
    idle.add(adviser);
    return result;
  }
}
