package dev.alsoread.transforms;

import static java.util.stream.Collectors.toMap;

import dev.alsoread.transforms.internal.beam.flow.BatchCoder;
import dev.alsoread.transforms.internal.beam.flow.Side;
import dev.alsoread.transforms.internal.beam.flow.Steps;
import dev.alsoread.transforms.internal.beam.flow.Windows;
import dev.alsoread.transforms.internal.beam.signals.PopularitySteps;
import dev.alsoread.transforms.internal.engine.count.Catalogue;
import dev.alsoread.transforms.internal.engine.fit.RecentPopularity;
import dev.alsoread.transforms.internal.engine.model.BookTable;
import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.rules.RuleFilter;
import dev.alsoread.transforms.internal.engine.rules.RuleIndex;
import dev.alsoread.transforms.steps.Step;
import it.unimi.dsi.fastutil.ints.IntAVLTreeSet;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/**
 * Lists the books that are read most. If readings have times, their worth halves as they age, so
 * that the list is of what is popular lately, and a repeat counts too. One with no time, or of the
 * few that lie far in the future, counts as the oldest.
 *
 * <pre>{@code
 * PCollection<PopularBook> list = shelves.apply(Popular.create().withTop(20));
 * }</pre>
 *
 * <p>Equal scores rank by readers, and then by id. One worker holds all books.
 */
public final class Popular extends PTransform<Shelves, PCollection<PopularBook>> {
  private final int top;
  private final int minReaders;
  private final int maxShelf;
  private final double halfLife;

  private final transient @Nullable RuleBook rules;
  private final @Nullable Dictionary candidates;

  private Popular(
      int top,
      int minReaders,
      int maxShelf,
      double halfLife,
      @Nullable RuleBook rules,
      @Nullable Dictionary candidates) {
    this.rules = rules;
    this.candidates = candidates;
    this.top = top;
    this.minReaders = minReaders;
    this.maxShelf = maxShelf;
    this.halfLife = halfLife;
  }

  /** The best 10, with the span of the latest 5% of the readings as the half-life. */
  public static Popular create() {
    return new Popular(10, 2, Integer.MAX_VALUE, 0, null, null);
  }

  /** Lists this many books. */
  public Popular withTop(int top) {
    return new Popular(
        Checks.atLeast(1, "top", top), minReaders, maxShelf, halfLife, rules, candidates);
  }

  /** Leaves out books with fewer readers. The default of 2 keeps one person's loan off the list. */
  public Popular withMinShared(int readers) {
    return new Popular(
        top, Checks.atLeast(1, "minShared", readers), maxShelf, halfLife, rules, candidates);
  }

  /** As {@link CountBooks#withMaxShelf}. */
  public Popular withMaxShelf(int maxShelf) {
    return new Popular(
        top, minReaders, Checks.atLeast(1, "maxShelf", maxShelf), halfLife, rules, candidates);
  }

  /** Halves a reading's worth in this time, in the unit of the readings' times. */
  public Popular withHalfLife(double halfLife) {
    return new Popular(
        top,
        minReaders,
        maxShelf,
        Checks.within(Double.MIN_NORMAL, Double.MAX_VALUE, "halfLife", halfLife),
        rules,
        candidates);
  }

  /** As {@link SimilarBooks#withRules}. */
  public Popular withRules(RuleBook rules) {
    return new Popular(top, minReaders, maxShelf, halfLife, rules, candidates);
  }

  /** Lists only these books. */
  public Popular withCandidates(Iterable<String> books) {
    return new Popular(top, minReaders, maxShelf, halfLife, rules, Dictionary.of(books));
  }

  @Override
  public Map<TupleTag<?>, PValue> getAdditionalInputs() {
    return Composite.inputs(Stream.ofNullable(rules).toList());
  }

  /**
   * The transform that makes a model of the whole list, which offers each user the first that they
   * lack. Rules and candidates are then for its {@link Recommend} to apply.
   */
  public PTransform<Shelves, Model> asModel() {
    return new Composite<>(
        "Popular",
        List.of(),
        shelves -> {
          Books books = count(shelves);
          Side<Catalogue> catalogue = Side.of("Books", books.catalogue());
          Step<RecentPopularity, BookTable> table =
              catalogue.step(
                  BatchCoder.of(BookTable.class),
                  (all, out) ->
                      list ->
                          out.accept(BookTable.of(all, List.of(), list.ranked(minReaders, all))));
          return Model.unfitted(steps(shelves, catalogue).whole(table), List.of());
        });
  }

  @Override
  public PCollection<PopularBook> expand(Shelves shelves) {
    Step<KV<String, PopularBook>, PopularBook> values =
        Step.mapping(ResultCoder.of(PopularBook.class), KV::getValue);
    return rank(shelves, (steps, cut) -> steps.whole(cut.andThen(values)), null);
  }

  /**
   * The transform that makes a list for each {@linkplain Readings.Builder#as kind} of reading, of
   * which there may be any number here. Give a country as the kind, for its best sellers. All lists
   * go by the whole log's clock.
   */
  public PTransform<Shelves, PCollection<KV<String, PopularBook>>> perKind() {
    return new Composite<>(
        "Popular",
        Stream.ofNullable(rules).toList(),
        shelves -> rank(shelves, PopularitySteps::perKind, null));
  }

  /**
   * The transform that makes a list for each value, such as a category, of the books that have it.
   * {@code values} are pairs of a book and a value, which one worker holds.
   */
  public PTransform<Shelves, PCollection<KV<String, PopularBook>>> per(
      PCollection<KV<String, String>> values) {
    return new Composite<>(
        "Popular",
        Stream.<PInput>concat(Stream.ofNullable(rules), Stream.of(values)).toList(),
        shelves -> {
          // A side input must not be empty, and no book has an empty value.
          PCollection<KV<String, String>> none =
              Windows.seeds("Values", values)
                  .apply("NoValue", Step.mapping(values.getCoder(), once -> KV.of("", "")));
          return rank(
              shelves,
              PopularitySteps::whole,
              Side.of("AllValues", Steps.flatten("PaddedValues", List.of(values, none))));
        });
  }

  private <O> PCollection<O> rank(
      Shelves shelves,
      BiFunction<PopularitySteps, Step<RecentPopularity, KV<String, PopularBook>>, PCollection<O>>
          way,
      @Nullable Side<KV<String, String>> values) {
    Books books = count(shelves);
    Side<Catalogue> catalogue = Side.of("Books", books.catalogue());
    Side<RuleIndex> index = RuleBook.index(rules, books, shelves, null);
    Step<RecentPopularity, KV<String, PopularBook>> cut =
        Step.of(
            KvCoder.of(StringUtf8Coder.of(), ResultCoder.of(PopularBook.class)),
            (sides, out) -> {
              RuleIndex known = index.only(sides);
              RuleFilter filter = new RuleFilter(known);
              filter.start(new int[0], new int[0], false, known.codes().among(candidates)::get);
              return list -> {
                int[] ranked = list.ranked(minReaders, catalogue.only(sides));
                (values == null
                        ? Map.of(list.group(), ranked)
                        : byValue(ranked, values.all(sides), known))
                    .forEach(
                        (group, some) ->
                            emit(group, filter.cut(some, top), list, filter, known, out));
              };
            });
    return way.apply(steps(shelves, catalogue), Side.inform(cut, catalogue, index, values));
  }

  /** Each value's books, in the order that they are {@code ranked} in. */
  private static Map<String, int[]> byValue(
      int[] ranked, Iterable<KV<String, String>> values, RuleIndex index) {
    int[] ranks = new int[index.size()]; // From 1.
    for (int rank = 0; rank < ranked.length; rank++) {
      ranks[ranked[rank]] = rank + 1;
    }
    Map<String, IntSortedSet> groups = new HashMap<>();
    for (KV<String, String> value : values) {
      int book = index.codes().find(Slice.of(value.getKey()));
      if (book != Dictionary.ABSENT && ranks[book] > 0 && !value.getValue().isEmpty()) {
        groups.computeIfAbsent(value.getValue(), unused -> new IntAVLTreeSet()).add(ranks[book]);
      }
    }
    return groups.entrySet().stream()
        .collect(
            toMap(
                Map.Entry::getKey,
                group -> group.getValue().intStream().map(rank -> ranked[rank - 1]).toArray()));
  }

  private static void emit(
      String group,
      int[] entries,
      RecentPopularity list,
      RuleFilter filter,
      RuleIndex index,
      Consumer<KV<String, PopularBook>> out) {
    for (int place = 0; place < entries.length; place++) {
      out.accept(
          KV.of(
              group,
              new PopularBook(
                  place + 1,
                  index.codes().texts().string(filter.book(place)),
                  list.score(entries[place]),
                  list.readers(entries[place]))));
    }
  }

  private Books count(Shelves shelves) {
    Windows.requireOneBatch("Popular", shelves);
    return shelves.apply(CountBooks.create().withMaxShelf(maxShelf));
  }

  private PopularitySteps steps(Shelves shelves, Side<Catalogue> books) {
    return new PopularitySteps(shelves.batchesUpTo(maxShelf), books, halfLife, shelves.sizing());
  }
}
