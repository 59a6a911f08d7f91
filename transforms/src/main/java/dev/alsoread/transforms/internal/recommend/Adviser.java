package dev.alsoread.transforms.internal.recommend;

import static java.util.Objects.requireNonNullElseGet;

import dev.alsoread.transforms.internal.catalogue.Census;
import dev.alsoread.transforms.internal.catalogue.ShelfSizes;
import dev.alsoread.transforms.internal.editing.Facts;
import dev.alsoread.transforms.internal.editing.Stock;
import dev.alsoread.transforms.internal.model.BookTable;
import dev.alsoread.transforms.internal.model.Voters;
import dev.alsoread.transforms.internal.model.WholeModel;
import dev.alsoread.transforms.internal.packed.Dictionary;
import dev.alsoread.transforms.internal.packed.IntLists;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.internal.packed.Texts;
import dev.alsoread.transforms.internal.shelves.ReadingWriter;
import dev.alsoread.transforms.internal.shelves.ShelfBatch;
import dev.alsoread.transforms.internal.shelves.ShelfIndex;
import dev.alsoread.transforms.internal.shelves.Shelver;
import dev.alsoread.transforms.rules.Works;
import dev.alsoread.transforms.views.SuggestionsView;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes one user's list at a time from a model in memory. Threads may share it. */
public final class Adviser implements Serializable {
  private final WholeModel model;
  private final @Nullable Facts facts;
  private final ShelfIndex history;
  private final ShelfIndex exclusions;
  private final transient @Nullable Stock stock;
  private final transient Queue<UserList> idle = new ConcurrentLinkedQueue<>();

  public Adviser(WholeModel model) {
    this(model, null, ShelfIndex.NONE, ShelfIndex.NONE);
  }

  private Adviser(
      WholeModel model, @Nullable Facts facts, ShelfIndex history, ShelfIndex exclusions) {
    this.model = model;
    this.facts = facts;
    this.history = history;
    this.exclusions = exclusions;
    BookTable books = model.books();
    stock =
        facts == null
            ? null
            : new Stock(
                facts,
                books.codes().texts(),
                books.readBooks(),
                editions(facts, history),
                new Texts());
  }

  /** The books from the most read, if there are works to choose an edition of. */
  private static Texts editions(Facts facts, ShelfIndex history) {
    Census census = new Census(ShelfSizes.LIMIT);
    if (facts.rules().stream().anyMatch(Works.class::isInstance)) {
      census.count(history.all());
    }
    return census.catalogue().ids();
  }

  private Object readResolve() {
    return new Adviser(model, facts, history, exclusions);
  }

  public WholeModel model() {
    return model;
  }

  public Adviser withFacts(Facts known) {
    return new Adviser(model, known, history, exclusions);
  }

  public Adviser withHistory(ShelfIndex log) {
    return new Adviser(model, facts, log, exclusions);
  }

  public Adviser withExclusions(ShelfIndex log) {
    return new Adviser(model, facts, history, log);
  }

  /** The books that a list may name. */
  public Dictionary books() {
    return stock == null ? model.books().codes() : stock.codes();
  }

  /**
   * What {@code use} makes of the list for a user's history and the {@code more} they have read.
   */
  public <T> T advise(
      Slice user,
      Consumer<ReadingWriter> more,
      int top,
      IntPredicate mayOffer,
      Function<SuggestionsView, T> use) {
    List<Pairs> readings = new ArrayList<>();
    ReadingWriter writer = new ReadingWriter(Integer.MAX_VALUE, readings::add);
    history.copy(user, writer);
    more.accept(writer);
    writer.flush();
    Map<Role, int[]> books = byRole(user, Shelver.shelve(readings));
    UserList list = requireNonNullElseGet(idle.poll(), this::newList);
    list.make(user, role -> books.getOrDefault(role, new int[0]), top, mayOffer);
    T result = use.apply(list);
    idle.add(list);
    return result;
  }

  private UserList newList() {
    return stock == null ? new ModelList(model) : new EditedList(new ModelList(model), stock);
  }

  /** What {@link Audience} sends of a user. */
  private Map<Role, int[]> byRole(Slice id, ShelfBatch user) {
    BookTable books = model.books();
    ShelfBatch scored = stock == null ? user : stock.asScored(user);
    int[] voters = user.users().size() == 0 ? new int[0] : Voters.pack(scored, books).copy(0);
    int[] barred = codes(scored, scored.uncounted(), books.codes());
    int[] excluded = exclusions.booksOf(id, books()).sorted().toArray();
    return stock == null
        ? Map.of(
            Role.HISTORY,
            voters,
            Role.BARRED,
            IntStream.concat(Arrays.stream(barred), Arrays.stream(excluded)).toArray())
        : Map.of(
            Role.HISTORY, voters,
            Role.BARRED, barred,
            Role.EXCLUDED, excluded,
            Role.OWN, codes(user, books.design().roles().own(user), stock.codes()),
            Role.EDITIONS, codes(user, user.shelves(), stock.codes()));
  }

  private static int[] codes(ShelfBatch user, IntLists books, Dictionary known) {
    Slice id = new Slice();
    return Arrays.stream(books.values())
        .map(book -> known.find(user.books().get(book, id)))
        .filter(code -> code != Dictionary.ABSENT)
        .sorted()
        .toArray();
  }
}
