package dev.alsoread.transforms;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.alsoread.transforms.internal.editing.Facts;
import dev.alsoread.transforms.internal.editing.Stock;
import dev.alsoread.transforms.internal.flow.Sizing;
import dev.alsoread.transforms.internal.model.BookTable;
import dev.alsoread.transforms.internal.model.Design;
import dev.alsoread.transforms.internal.model.ModelFile;
import dev.alsoread.transforms.internal.model.Scorecard;
import dev.alsoread.transforms.internal.model.SignalLists;
import dev.alsoread.transforms.internal.model.Voters;
import dev.alsoread.transforms.internal.model.WholeModel;
import dev.alsoread.transforms.internal.packed.IntLists;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.internal.packed.Texts;
import dev.alsoread.transforms.internal.recommend.EditedList;
import dev.alsoread.transforms.internal.recommend.ModelList;
import dev.alsoread.transforms.internal.recommend.Role;
import dev.alsoread.transforms.internal.recommend.UserList;
import dev.alsoread.transforms.internal.shelves.ReadingWriter;
import dev.alsoread.transforms.internal.shelves.ShelfBatch;
import dev.alsoread.transforms.internal.shelves.Shelver;
import dev.alsoread.transforms.rules.Rules;
import dev.alsoread.transforms.views.FitSummary;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Model} in your own process, which answers for one shelf with no pipeline.
 *
 * <pre>{@code
 * Recommender recommender = Recommender.load(Path.of("model"));
 * List<Suggestion> list = recommender.recommend(List.of("B01", "B07"), 10);
 * }</pre>
 *
 * <p>The answers are those of {@link Recommend}. Any number of threads may ask at once.
 */
public final class Recommender {
  private final WholeModel model;
  private final @Nullable Stock stock;
  private final Queue<UserList> idle = new ConcurrentLinkedQueue<>();

  Recommender(WholeModel model) {
    this(model, null);
  }

  private Recommender(WholeModel model, @Nullable Stock stock) {
    this.model = model;
    this.stock = stock;
  }

  /**
   * Loads the model that {@link #save} or {@code --pipeline=fit} put in a folder.
   *
   * @throws dev.alsoread.transforms.steps.Refusal if it is damaged, or from a newer release
   */
  public static Recommender load(Path folder) throws IOException {
    try (InputStream in =
        new BufferedInputStream(Files.newInputStream(folder.resolve(Model.FILE)))) {
      return read(folder.toString(), in);
    }
  }

  /** As {@link #load(Path)}. */
  public static Recommender load(String folder) throws IOException {
    return load(Path.of(folder));
  }

  /** Reads what {@link #writeTo} wrote. A refusal calls it {@code name}. */
  public static Recommender read(String name, InputStream in) throws IOException {
    ModelFile file = new ModelFile(in, name);
    BookTable books = file.books();
    Scorecard card = file.card();
    List<Pairs> lists = new ArrayList<>();
    file.lists(lists::add);
    return new Recommender(new WholeModel(books, new SignalLists(books, lists), card));
  }

  /** Writes the model. Equal models are equal bytes. */
  public void writeTo(OutputStream out) throws IOException {
    try {
      ModelFile.write(model, out);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** Puts the model in a folder, where it replaces any other in one step. */
  public void save(Path folder) throws IOException {
    Path draft = Files.createDirectories(folder).resolve("." + UUID.randomUUID());
    try {
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
        writeTo(out);
      }
      Files.move(draft, folder.resolve(Model.FILE), StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /**
   * The same model, with these rules in place of any others. It shares the model's memory, so call
   * this again when the catalogue changes. A model that was fitted by work knows only which edition
   * is read most; the others follow by id.
   */
  public <T> Recommender withRules(Rules<T> rules, Iterable<? extends T> catalogue) {
    List<Pairs> batches = new ArrayList<>();
    Pairs.Writer rows = new Pairs.Writer(Sizing.DEFAULT.batchBytes(), batches::add);
    catalogue.forEach(row -> Facts.pack(rules, row, rows));
    rows.flush();
    BookTable books = model.books();
    return new Recommender(
        model,
        new Stock(
            Facts.of(rules, batches),
            books.codes().texts(),
            books.readBooks(),
            new Texts(),
            new Texts()));
  }

  /** What the fit found. */
  public FitSummary summary() {
    return model.card().summary();
  }

  /** The texts that were given to {@link Fit#withNote}. */
  public Map<String, String> notes() {
    return Collections.unmodifiableMap(model.card().notes());
  }

  /**
   * Suggests for someone who has read these books, oldest first. They count as the first target
   * kind, if there are kinds. The suggestions' user is empty.
   */
  public List<Suggestion> recommend(List<String> books, int top) {
    Design design = model.books().design();
    String kind =
        Stream.concat(design.roles().targets().stream(), design.kinds().stream())
            .findFirst()
            .orElse(null);

    return recommendFor(
        IntStream.range(0, books.size())
            .mapToObj(i -> new Reading("", books.get(i), (double) i, kind))
            .toList(),
        top,
        book -> true);
  }

  /**
   * Suggests for one user, given their readings in any order, among the books that pass {@code
   * mayOffer}.
   */
  public List<Suggestion> recommendFor(
      List<Reading> readings, int top, Predicate<String> mayOffer) {
    Checks.atLeast(1, "top", top);
    String user = readings.isEmpty() ? "" : readings.get(0).user();
    List<Pairs> batches = new ArrayList<>();
    ReadingWriter writer = new ReadingWriter(Integer.MAX_VALUE, batches::add);
    for (Reading reading : readings) {
      if (!reading.user().equals(user)) {
        throw new IllegalArgumentException(
            "The readings must be one user's, but are of '"
                + user
                + "' and '"
                + reading.user()
                + "'.");
      }
      writer.add(
          Slice.of(user),
          Slice.of(reading.book()),
          requireNonNullElse(reading.time(), Double.NaN),
          Slice.of(requireNonNullElse(reading.kind(), "")),
          true);
    }
    writer.flush();
    Map<Role, int[]> books = readings.isEmpty() ? Map.of() : byRole(Shelver.shelve(batches));
    UserList list = requireNonNullElseGet(idle.poll(), this::newList);
    Texts ids = (stock == null ? model.books().codes() : stock.codes()).texts();
    list.make(
        Slice.of(user),
        role -> books.getOrDefault(role, new int[0]),
        top,
        book -> mayOffer.test(ids.string(book)));
    List<Suggestion> suggestions = new ArrayList<>();
    Suggestion.unpack(list, suggestions::add);
    idle.add(list);
    return suggestions;
  }

  private UserList newList() {
    return stock == null ? new ModelList(model) : new EditedList(new ModelList(model), stock);
  }

  private Map<Role, int[]> byRole(ShelfBatch user) {
    if (stock == null) {
      return Map.of(Role.HISTORY, Voters.pack(user, model.books()).copy(0));
    }
    int[] codes = stock.codes().findAll(user.books());
    Function<IntLists, int[]> known =
        books ->
            Arrays.stream(books.values())
                .map(book -> codes[book])
                .filter(code -> code >= 0)
                .sorted()
                .toArray();
    return Map.of(
        Role.HISTORY, Voters.pack(stock.asScored(user), model.books()).copy(0),
        Role.OWN, known.apply(model.books().design().roles().own(user)),
        Role.EDITIONS, known.apply(user.shelves()));
  }
}
