package dev.alsoread.transforms;

import dev.alsoread.transforms.internal.beam.flow.Steps;
import dev.alsoread.transforms.internal.engine.advise.Query;
import dev.alsoread.transforms.internal.engine.advise.Request;
import dev.alsoread.transforms.internal.engine.advise.SharedAdviser;
import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.internal.engine.shelves.ReadingWriter;
import dev.alsoread.transforms.internal.live.KeptShelf;
import dev.alsoread.transforms.internal.live.KeptShelfCoder;
import dev.alsoread.transforms.internal.live.PerProcess;
import dev.alsoread.transforms.internal.live.Responder;
import dev.alsoread.transforms.internal.live.ShelfKeeper;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.Repeats;
import dev.alsoread.transforms.views.SuggestionsView;
import dev.alsoread.transforms.views.Text;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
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
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;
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
 * reading that comes twice counts once, unless it has a quantity. A guest's gets no answer. A list
 * may be empty. Flink and Spark keep a user's lists in order up to the next shuffle; the Direct
 * runner does so only with one thread.
 *
 * <p>Each worker's process holds one copy of the {@link Recommender}, and no checkpoint holds any.
 * So a job that is restarted from a savepoint has the old shelves and the new model.
 */
public final class Live extends PTransform<Readings, PCollection<KV<String, List<Suggestion>>>> {
  private final Loader<Recommender> loader;
  private final int top;
  private final Repeats repeats;
  private final @Nullable Dictionary candidates;
  private final transient List<PCollection<String>> forgotten;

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

  private Live(
      Loader<Recommender> loader,
      int top,
      Repeats repeats,
      @Nullable Dictionary candidates,
      List<PCollection<String>> forgotten) {
    this.repeats = repeats;
    this.loader = loader;
    this.top = top;
    this.candidates = candidates;
    this.forgotten = forgotten;
  }

  /** Lists of 10, by a recommender with any rules, history and exclusions. */
  public static Live from(Loader<Recommender> loader) {
    return new Live(loader, 10, Repeats.NEVER, null, List.of());
  }

  /** Makes lists of this many suggestions. */
  public Live withTop(int top) {
    return new Live(loader, Checks.atLeast(1, "top", top), repeats, candidates, forgotten);
  }

  /** As {@link Recommend#withRepeats}. */
  public Live withRepeats(Repeats repeats) {
    return new Live(loader, top, repeats, candidates, forgotten);
  }

  /** Offers only these books. That applies before the cut to the top. */
  public Live withCandidates(Iterable<String> books) {
    return new Live(loader, top, repeats, Dictionary.of(books), forgotten);
  }

  /**
   * Drops the shelf of each user who arrives in this collection, so that later checkpoints lack it.
   * No list is emitted for that. Leave their later readings out, or those make a new shelf. A Flink
   * savepoint from before this was added opens with {@code --allowNonRestoredState}.
   */
  public Live withForgotten(PCollection<String> users) {
    return new Live(loader, top, repeats, candidates, List.of(users));
  }

  @Override
  public Map<TupleTag<?>, PValue> getAdditionalInputs() {
    return Composite.inputs(forgotten);
  }

  /** The transform that emits what a function makes of a view of each list. */
  public <O> PTransform<Readings, PCollection<O>> via(
      Coder<O> coder, Loader<Function<SuggestionsView, O>> form) {
    return new Composite<>("Live", forgotten, readings -> expand(readings, coder, form));
  }

  /**
   * Does the same in the caller's thread, with no pipeline: {@code out} sees a list for each
   * reading, in their order, as soon as it is added.
   */
  public Readings.Builder replay(Consumer<SuggestionsView> out) throws IOException {
    Responder<SuggestionsView> responder =
        responder(
            list -> {
              out.accept(list);
              return list;
            });
    Map<String, KeptShelf> shelves = new HashMap<>();
    BiConsumer<String, KeptShelf> add =
        (user, one) -> responder.answer(user, shelves.merge(user, one, KeptShelf::with));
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
    Coder<KV<String, KeptShelf>> keyed = KvCoder.of(StringUtf8Coder.of(), new KeptShelfCoder());
    Step<Pairs, KV<String, KeptShelf>> byUser =
        Step.of(
            keyed,
            (sides, out) ->
                batch -> KeptShelf.each(batch, (user, one) -> out.accept(KV.of(user, one))));
    Step<String, KV<String, KeptShelf>> forget =
        Step.mapping(keyed, user -> KV.of(user, KeptShelf.EMPTY));
    List<PCollection<KV<String, KeptShelf>>> changes = new ArrayList<>();
    // Flink cannot chain the new step to one that a savepoint has as partly finished.
    changes.add(readings.batches().apply(forgotten.isEmpty() ? "ByUser" : "Remember", byUser));
    forgotten.forEach(users -> changes.add(users.apply("Forget", forget)));
    return Steps.flatten("Changes", changes)
        .apply(
            "Shelves", ParDo.of(new ShelfKeeper<O>(new PerProcess<>(() -> responder(form.load())))))
        .setCoder(coder);
  }

  private <O> Responder<O> responder(Function<SuggestionsView, O> form) throws IOException {
    SharedAdviser adviser = loader.load().adviser();
    Request request = new Request(top, adviser.books().among(candidates)::get, repeats);
    // A model that lacks the weights is refused now, and not at the first reading.
    adviser.use(one -> one.forUser(Text.of(""), Query.EMPTY, request).size());
    return new Responder<>(adviser, request, form);
  }
}
