package dev.alsoread.transforms;

import dev.alsoread.transforms.internal.live.Desk;
import dev.alsoread.transforms.internal.live.KeptShelf;
import dev.alsoread.transforms.internal.live.KeptShelfCoder;
import dev.alsoread.transforms.internal.live.PerProcess;
import dev.alsoread.transforms.internal.live.ShelfKeeper;
import dev.alsoread.transforms.internal.packed.Dictionary;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.internal.recommend.Adviser;
import dev.alsoread.transforms.internal.shelves.ReadingWriter;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.SuggestionsView;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Answers each reading with its user's new list.
 *
 * <pre>{@code
 * PCollection<Reading> stream = ...;
 * PCollection<KV<String, List<Suggestion>>> lists =
 *     stream.apply(Readings.pack()).apply(Live.from(() -> Recommender.load("/models/today")));
 * }</pre>
 *
 * <p>Each user's readings are Beam state. Their last list is what {@link Recommend} gives for those
 * and the {@linkplain Recommender#withHistory history} together, whatever was repeated or late. A
 * list may be empty. Flink and Spark keep a user's lists in order up to the next shuffle; the
 * Direct runner does so only with one thread.
 *
 * <p>Each worker's process holds one copy of the {@link Recommender}, and no checkpoint holds any.
 * So a job that is restarted from a savepoint has the old shelves and the new model.
 */
public final class Live extends PTransform<Readings, PCollection<KV<String, List<Suggestion>>>> {
  private final Loader<Recommender> loader;
  private final int top;
  private final @Nullable Dictionary candidates;

  /**
   * Makes something large, once in each worker's process, and again if that is restarted.
   *
   * @param <T> what it makes, which the process's threads share
   */
  @FunctionalInterface
  public interface Loader<T> extends Serializable {
    /** It should give the same every time. */
    T load() throws IOException;
  }

  private Live(Loader<Recommender> loader, int top, @Nullable Dictionary candidates) {
    this.loader = loader;
    this.top = top;
    this.candidates = candidates;
  }

  /** Lists of 10, by a recommender with any rules, history and exclusions. */
  public static Live from(Loader<Recommender> loader) {
    return new Live(loader, 10, null);
  }

  /** Makes lists of this many suggestions. */
  public Live withTop(int top) {
    return new Live(loader, Checks.atLeast(1, "top", top), candidates);
  }

  /** Offers only these books. That applies before the cut to the top. */
  public Live withCandidates(Iterable<String> books) {
    return new Live(loader, top, Dictionary.of(books));
  }

  /** The transform that emits what a function makes of a view of each list. */
  public <O> PTransform<Readings, PCollection<O>> via(
      Coder<O> coder, Loader<Function<SuggestionsView, O>> form) {
    return new Composite<>("Live", List.of(), readings -> expand(readings, coder, form));
  }

  /**
   * Does the same in the caller's thread, with no pipeline: {@code out} sees a list for each
   * reading, in their order, as soon as it is added.
   */
  public Readings.Builder replay(Consumer<SuggestionsView> out) throws IOException {
    Desk<SuggestionsView> desk =
        desk(
            list -> {
              out.accept(list);
              return list;
            });
    Map<String, KeptShelf> shelves = new HashMap<>();
    BiConsumer<String, KeptShelf> add =
        (user, one) -> desk.answer(user, shelves.merge(user, one, KeptShelf::with));
    return new Readings.Builder(new ReadingWriter(1, batch -> KeptShelf.each(batch, add)));
  }

  @Override
  public PCollection<KV<String, List<Suggestion>>> expand(Readings readings) {
    return expand(
        readings,
        KvCoder.of(StringUtf8Coder.of(), ListCoder.of(ResultCoder.of(Suggestion.class))),
        () -> list -> KV.of(list.user().toString(), Suggestion.listOf(list)));
  }

  /** A savepoint finds the state by these steps' names. */
  private <O> PCollection<O> expand(
      Readings readings, Coder<O> coder, Loader<Function<SuggestionsView, O>> form) {
    Step<Pairs, KV<String, KeptShelf>> byUser =
        Step.of(
            KvCoder.of(StringUtf8Coder.of(), new KeptShelfCoder()),
            (sides, out) ->
                batch -> KeptShelf.each(batch, (user, one) -> out.accept(KV.of(user, one))));
    return readings
        .batches()
        .apply("ByUser", byUser)
        .apply("Shelves", ParDo.of(new ShelfKeeper<O>(new PerProcess<>(() -> desk(form.load())))))
        .setCoder(coder);
  }

  private <O> Desk<O> desk(Function<SuggestionsView, O> form) throws IOException {
    Adviser adviser = loader.load().adviser();
    return new Desk<>(adviser, top, adviser.books().among(candidates), form);
  }
}
