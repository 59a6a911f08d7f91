package dev.alsoread.transforms;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.alsoread.transforms.internal.engine.advise.Request;
import dev.alsoread.transforms.internal.engine.advise.SharedAdviser;
import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.model.ModelFile;
import dev.alsoread.transforms.internal.engine.model.Scorecard;
import dev.alsoread.transforms.internal.engine.model.Shard;
import dev.alsoread.transforms.internal.engine.model.WholeModel;
import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.internal.engine.packed.Sizing;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.packed.Texts;
import dev.alsoread.transforms.internal.engine.rules.RuleValues;
import dev.alsoread.transforms.internal.engine.shelves.ReadingWriter;
import dev.alsoread.transforms.internal.engine.shelves.ShelfIndex;
import dev.alsoread.transforms.rules.Rules;
import dev.alsoread.transforms.storage.Folder;
import dev.alsoread.transforms.views.FitSummary;
import dev.alsoread.transforms.views.ListKind;
import dev.alsoread.transforms.views.NeighboursView;
import dev.alsoread.transforms.views.Repeats;
import dev.alsoread.transforms.views.SuggestionsView;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A {@link Model} in your own process, which answers for one shelf with no pipeline.
 *
 * <pre>{@code
 * Recommender recommender = Recommender.load(Path.of("model"));
 * List<Suggestion> list = recommender.recommend(List.of("B01", "B07"), 10);
 * }</pre>
 *
 * <p>The answers are those of {@link Recommend}. Any number of threads may ask at once. The lists
 * are mapped, so the heap holds only about 100 bytes for each book. It can be serialized with all
 * that it was given, to be sent to workers; that form is not for storing.
 */
public final class Recommender implements Serializable {
  private final SharedAdviser adviser;
  private final Repeats repeats;

  Recommender(WholeModel model) {
    this(new SharedAdviser(model), Repeats.NEVER);
  }

  private Recommender(SharedAdviser adviser, Repeats repeats) {
    this.repeats = repeats;
    this.adviser = adviser;
  }

  /**
   * Opens the model that {@link #save} or {@code --pipeline=fit} put in a folder.
   *
   * @throws dev.alsoread.transforms.steps.Refusal if it is damaged, or from a newer release
   */
  public static Recommender load(Path folder) throws IOException {
    return new Recommender(open(Folder.local(folder.toString())).withEachShard(Shard::held));
  }

  /** As {@link #load(Path)}. */
  public static Recommender load(String folder) throws IOException {
    return load(Path.of(folder));
  }

  /**
   * As {@link #load(Path)}, but once it is serialized, it opens the folder's lists again in place
   * of carrying them.
   */
  public static Recommender load(Folder folder) throws IOException {
    WholeModel model = open(folder);
    model.shards().forEach(Shard::bytes); // So that a damaged one is refused now.
    return new Recommender(model);
  }

  /**
   * As {@link #load(Folder)}, but it maps copies of the lists, in the temporary folder. It then
   * goes on answering, whatever becomes of the model's files.
   */
  public static Recommender copyOf(Folder folder) throws IOException {
    return new Recommender(open(folder).withEachShard(Shard::copied));
  }

  static WholeModel open(Folder folder) throws IOException {
    try (InputStream in = folder.read(Model.FILE)) {
      return new ModelFile(in, folder.toString()).model(folder);
    }
  }

  /** Writes the whole model as one file, of today's format. Equal models are equal bytes. */
  public void writeTo(OutputStream out) throws IOException {
    ModelFile.write(adviser.model(), any -> true, out);
  }

  /** Puts the model in a folder, where it replaces any other in one step. */
  public void save(Path folder) throws IOException {
    Folder.local(folder.toString()).write(Model.FILE, this::writeTo);
    try (DirectoryStream<Path> older =
        Files.newDirectoryStream(folder, file -> Shard.isFile(file.getFileName().toString()))) {
      for (Path file : older) {
        Files.delete(file);
      }
    }
  }

  /**
   * The same model, with these rules in place of any others. It shares the model's memory, so call
   * this again when the catalogue changes. A model that was fitted by work knows only which edition
   * is read most; the others follow by id, unless there is a history.
   */
  public <T> Recommender withRules(Rules<T> rules, Iterable<? extends T> catalogue) {
    return withRulesFrom(rules, catalogue::forEach);
  }

  /** The same, for a {@code catalogue} that hands over its rows, and may reuse them. */
  public <T> Recommender withRulesFrom(Rules<T> rules, Consumer<Consumer<T>> catalogue) {
    List<Pairs> batches = new ArrayList<>();
    Pairs.Writer rows = new Pairs.Writer(Sizing.DEFAULT.batchBytes(), batches::add);
    catalogue.accept(row -> RuleValues.pack(rules, row, rows));
    rows.flush();
    return new Recommender(adviser.withRules(RuleValues.of(rules, batches)), repeats);
  }

  /**
   * The same model, which also counts what {@code log} adds as read by its users. It holds that
   * log, at up to 20 bytes a reading besides its book's id.
   */
  public Recommender withHistory(Consumer<Readings.Builder> log) {
    return new Recommender(adviser.withHistory(index(log)), repeats);
  }

  /** The same model, which never offers a user the books that {@code log} adds for them. */
  public Recommender withExclusions(Consumer<Readings.Builder> log) {
    return new Recommender(adviser.withExclusions(index(log)), repeats);
  }

  /** The same model, whose lists for users may have their own books. It costs nothing to call. */
  public Recommender withRepeats(Repeats repeats) {
    return new Recommender(adviser, repeats);
  }

  private static ShelfIndex index(Consumer<Readings.Builder> log) {
    List<Pairs> batches = new ArrayList<>();
    Readings.Builder readings =
        new Readings.Builder(new ReadingWriter(Sizing.DEFAULT.batchBytes(), batches::add));
    log.accept(readings);
    readings.flush();
    return ShelfIndex.of(batches);
  }

  /** The ids of the books that the model knows, from the most read. */
  public List<String> books() {
    return adviser.model().books().codes().texts().strings();
  }

  /** What the fit found for users' lists. */
  public FitSummary summary() {
    return adviser.model().card(ListKind.USERS).summary();
  }

  /** What it found for each kind of list that the model can make. */
  public Map<ListKind, FitSummary> summaries() {
    return adviser.model().cards().stream()
        .collect(toMap(Scorecard::kind, Scorecard::summary, (a, b) -> a, TreeMap::new));
  }

  /**
   * Suggests for someone who has read these books, oldest first. They count as the first target
   * kind, if there are kinds. The suggestions' user is empty. With no books, it is the popular
   * list.
   */
  public List<Suggestion> recommend(List<String> books, int top) {
    return recommend("", books, Choice.top(top), Suggestion::listOf);
  }

  /**
   * The same for a user of the {@linkplain #withHistory history} who has since read these books. It
   * returns what {@code use} makes of a view of the list.
   */
  public <T> T recommend(
      String user, List<String> books, Choice choice, Function<SuggestionsView, T> use) {
    Design design = adviser.model().books().design();
    String kind =
        Stream.concat(design.roles().targets().stream(), design.kinds().stream())
            .findFirst()
            .orElse(null);
    double latest = adviser.history().latest(Slice.of(user));
    List<Reading> later =
        IntStream.range(0, books.size())
            .mapToObj(
                i ->
                    new Reading(
                        user, books.get(i), latest + (i + 1) * Math.max(1, Math.ulp(latest)), kind))
            .toList();
    return advise(user, later, choice, use);
  }

  /**
   * Suggests for one user, given their readings in any order, among the books that pass {@code
   * mayOffer}.
   */
  public List<Suggestion> recommendFor(
      List<Reading> readings, int top, Predicate<String> mayOffer) {
    String user = readings.isEmpty() ? "" : readings.get(0).user();
    for (Reading reading : readings) {
      if (!reading.user().equals(user)) {
        throw new IllegalArgumentException(
            "The readings must be one user's, but are of '"
                + user
                + "' and '"
                + reading.user()
                + "'.");
      }
    }
    return advise(user, readings, Choice.top(top).where(mayOffer), Suggestion::listOf);
  }

  private <T> T advise(
      String user, List<Reading> readings, Choice choice, Function<SuggestionsView, T> use) {
    return adviser.advise(
        Slice.of(user),
        writer -> readings.forEach(reading -> write(reading, writer)),
        choice.request(adviser.books(), repeats),
        use);
  }

  /** A book's page, as {@link BookPages} makes it. An unknown book's is empty. */
  public List<SimilarBook> similar(String book, int top) {
    return similar(book, Choice.top(top), SimilarBook::listOf);
  }

  /** What {@code use} makes of a view of the same. */
  public <T> T similar(String book, Choice choice, Function<NeighboursView, T> use) {
    int code = adviser.books().find(Slice.of(book));
    Request request =
        (code == Dictionary.ABSENT ? choice.among(List.of()) : choice)
            .request(adviser.books(), repeats);
    return adviser.use(one -> use.apply(one.forBook(code, request)));
  }

  /** What an order of these books still lacks. The suggestions' user is empty. */
  public List<Suggestion> cart(List<String> books, int top) {
    return cart(books, Choice.top(top), Suggestion::listOf);
  }

  /** What {@code use} makes of a view of the same. */
  public <T> T cart(List<String> books, Choice choice, Function<SuggestionsView, T> use) {
    int[] codes = adviser.books().findAll(Texts.of(books));
    Request request = choice.request(adviser.books(), repeats);
    return adviser.use(one -> use.apply(one.forCart(codes, request)));
  }

  private static void write(Reading reading, ReadingWriter writer) {
    writer.next.time = requireNonNullElse(reading.time(), Double.NaN);
    writer.next.kind.set(Slice.of(requireNonNullElse(reading.kind(), "")));
    writer.add(Slice.of(reading.user()), Slice.of(reading.book()));
  }

  SharedAdviser adviser() {
    return adviser;
  }
}
