package dev.alsoread.pipelines.internal.jobs.live;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.alsoread.pipelines.internal.domain.Inputs;
import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.domain.logs.EventColumns;
import dev.alsoread.pipelines.internal.domain.logs.IdList;
import dev.alsoread.pipelines.internal.domain.logs.Log;
import dev.alsoread.pipelines.internal.domain.logs.SavedModel;
import dev.alsoread.pipelines.internal.domain.lookups.BookLookup;
import dev.alsoread.pipelines.internal.domain.lookups.Titles;
import dev.alsoread.pipelines.internal.jobs.Job;
import dev.alsoread.pipelines.internal.jobs.SameBooks;
import dev.alsoread.pipelines.internal.jobs.Settings;
import dev.alsoread.pipelines.internal.jobs.SuggestionRows;
import dev.alsoread.pipelines.internal.places.Connectors;
import dev.alsoread.pipelines.internal.places.files.Location;
import dev.alsoread.pipelines.internal.places.kafka.Recovery;
import dev.alsoread.pipelines.internal.places.staging.Staging;
import dev.alsoread.pipelines.internal.publish.report.Outcome;
import dev.alsoread.pipelines.internal.tables.ResultShape;
import dev.alsoread.transforms.Live;
import dev.alsoread.transforms.Readings;
import dev.alsoread.transforms.Recommender;
import dev.alsoread.transforms.steps.Refusal;
import dev.alsoread.transforms.views.SuggestionsView;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * messages → Live → lists. The model, the rules, the history and the titles are read in this
 * process and staged, so that a worker which restarts next week gets what its peers have.
 */
public final class LiveJob implements Job {

  private final LiveOptions options;
  private final @Nullable StreamSteps relay;
  private final SavedModel model;
  private final Log stream;
  private final @Nullable Log history;
  private final @Nullable Log exclude;
  private final @Nullable IdList candidates;
  private final BookLookup lookup;

  private Recovery recovery = Recovery.NONE;

  public LiveJob(LiveOptions options, Inputs inputs) throws IOException {
    this.options = options;
    relay = isStream(options.input()) ? new StreamSteps(options) : null;
    model = SavedModel.open(options.model(), options, inputs);
    EventColumns events = EventColumns.of(options, model);
    if (relay == null) {
      inputs.refuse("on a replay, which goes to standard output", "output", "kafkaConfig");
      stream = Log.of(Connectors.atPath("input", options.input()), options, inputs, events, null);
    } else {
      stream = Log.ofMessages(options, inputs, events);
    }
    String earlier = options.history();
    if (earlier == null) {
      inputs.refuse("without --history", "table", "query");
    }
    history = earlier == null ? null : stream.history(earlier, events);
    Log named = requireNonNullElse(history, stream);
    exclude = named.sideLog("exclude", options.exclude());
    candidates = named.bookList("candidates", options.candidates());
    lookup =
        new BookLookup(
            options,
            relay != null && history == null ? model.asBooks(options, inputs) : named,
            inputs,
            true,
            false);
  }

  /** Whether an input is a topic, and not a file to replay. */
  public static boolean isStream(String input) {
    return input.startsWith("kafka:");
  }

  @Override
  public ResultShape table() {
    return SuggestionRows.table(lookup, true);
  }

  /** Call it before {@link #build}. */
  public void setRecovery(Recovery recovery) {
    this.recovery = recovery;
  }

  @Override
  public void build(Wiring wiring) {
    StreamSteps topics = requireNonNull(relay);
    List<String> forgotten = stream.forgottenUsers(wiring);
    // Beam finds state only by its whole key.
    if (recovery.hasSavepoint()
        && isUserInParts()
        && forgotten.stream().anyMatch(id -> !id.contains("/"))) {
      throw new Refusal(
          "--withoutUsers has the first part of an id, by which no shelf in a savepoint can be"
              + " found. Give whole ids, such as C17/2025-03-01, or start without the savepoint.");
    }
    topics.check();
    try {
      Recommender whole = recommender(wiring);
      Location advice = wiring.staging().keep(whole);
      Location titles = wiring.staging().keep(titles(whole, wiring));
      ResultShape table = table();
      topics.build(
          wiring,
          recovery,
          stream.messages(wiring),
          forgotten,
          live(() -> Staging.kept(advice, Recommender.class), wiring),
          () -> SuggestionRows.asJson(table, Staging.kept(titles, Titles.All.class).open()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Undoes the escapes of an id that was joined from several columns. */
  private static String firstPart(String user) {
    return user.replaceAll("(?s)\\\\(.)|/.*", "$1");
  }

  private boolean isUserInParts() {
    return Inputs.list(options.userColumn()).size() > 1;
  }

  /** Removes the lists of {@code --withoutUsers} from the output topic, and returns how many. */
  public int eraseForgottenLists(Wiring wiring) {
    Set<String> forgotten = Set.copyOf(stream.forgottenUsers(wiring));
    Predicate<String> byFirstPart = user -> isUserInParts() && forgotten.contains(firstPart(user));
    return forgotten.isEmpty()
        ? 0
        : requireNonNull(relay).erase(byFirstPart.or(forgotten::contains));
  }

  /**
   * Reads all but the input, and returns what then gives {@code out} a list for each of its rows.
   */
  public Runnable replay(Wiring wiring, Consumer<byte[]> out) throws IOException {
    Recommender whole = recommender(wiring);
    Function<SuggestionsView, byte[]> json =
        SuggestionRows.asJson(table(), titles(whole, wiring).open());
    Readings.Builder readings =
        live(() -> whole, wiring).replay(list -> out.accept(json.apply(list)));
    return () -> {
      stream.check(wiring);
      stream.read(wiring, readings);
    };
  }

  private Live live(Live.Loader<Recommender> loader, Wiring wiring) {
    Live live = Live.from(loader).withTop(options.top()).withRepeats(Settings.repeats(options));
    return candidates == null ? live : live.withCandidates(candidates.read(wiring));
  }

  private Recommender recommender(Wiring wiring) throws IOException {
    Recommender whole = relay == null ? model.load() : model.stage(wiring);
    if (history != null) {
      whole = whole.withHistory(readings -> history.read(wiring, readings));
    }
    if (exclude != null) {
      whole = whole.withExclusions(readings -> exclude.read(wiring, readings));
    }
    return lookup.applyTo(whole, wiring);
  }

  /** Also refuses files of other books than the model's. */
  private Titles.All titles(Recommender whole, Wiring wiring) {
    Titles.All all = lookup.titles(wiring);
    SameBooks books = new SameBooks(whole);
    books.require(lookup, all.open());
    Stream.of(stream, history, exclude).forEach(log -> books.require(log, wiring));
    return all;
  }

  @Override
  public void review(Outcome outcome, Wiring wiring) {
    if (relay != null) {
      relay.review(outcome, recovery);
    }
  }
}
