package dev.alsoread.pipelines.internal.jobs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.alsoread.pipelines.internal.logs.LogFigures;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.options.BlockOptions;
import dev.alsoread.pipelines.internal.options.LogOptions;
import dev.alsoread.pipelines.internal.options.MeasureOptions;
import dev.alsoread.pipelines.internal.options.Option;
import dev.alsoread.pipelines.internal.wiring.Inputs;
import dev.alsoread.pipelines.internal.wiring.Wiring;
import dev.alsoread.transforms.FanOutByBook;
import dev.alsoread.transforms.Measure;
import dev.alsoread.transforms.Shelves;
import dev.alsoread.transforms.ShelvesByBook;
import dev.alsoread.transforms.SimilarBooks;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The library's transforms, as the options that several pipelines share describe them. */
final class Settings {
  private static final Map<String, Function<MeasureOptions, Measure>> MEASURES =
      new TreeMap<>(
          Map.of(
              "llr", options -> Measure.llr(),
              "rp3beta", options -> Measure.rp3beta(options.alpha(), options.beta()),
              "cosine", options -> Measure.cosine(options.shrink()),
              "jaccard", options -> Measure.jaccard(options.shrink()),
              "lift", options -> Measure.lift(),
              "count", options -> Measure.count()));

  private Settings() {}

  static int maxShelf(LogOptions options) {
    return requireNonNullElse(options.maxShelf(), Integer.MAX_VALUE);
  }

  /** Applies FanOutByBook, and notes the log's counts. */
  static ShelvesByBook fanOutByBook(Shelves shelves, BlockOptions options, Wiring wiring) {
    ShelvesByBook byBook =
        shelves.apply(
            FanOutByBook.create()
                .withMaxShelf(maxShelf(options))
                .withBlockSize(options.blockSize()));
    LogFigures.note(byBook, wiring);
    return byBook;
  }

  /** The transform for each measure asked for, in order. */
  static Map<String, SimilarBooks> similarBooksByMeasure(
      MeasureOptions options, Inputs inputs, int top, int usualMinShared) {
    Map<String, SimilarBooks> all = new LinkedHashMap<>();
    for (String given : Inputs.list(options.measure())) {
      String name = Option.choose("measure", given, MEASURES.keySet());
      all.put(
          name,
          SimilarBooks.by(requireNonNull(MEASURES.get(name)).apply(options))
              .withTop(top)
              .withMinShared(requireNonNullElse(options.minShared(), usualMinShared)));
    }
    if (!all.containsKey("rp3beta")) {
      inputs.refuse("unless --measure is rp3beta", "alpha", "beta");
    }
    if (!all.containsKey("cosine") && !all.containsKey("jaccard")) {
      inputs.refuse("unless --measure is cosine or jaccard", "shrink");
    }
    return all;
  }

  static SimilarBooks similarBooks(
      MeasureOptions options, Inputs inputs, int top, int usualMinShared) {
    Map<String, SimilarBooks> all = similarBooksByMeasure(options, inputs, top, usualMinShared);
    if (all.size() > 1) {
      throw new BadCall(
          "--measure="
              + options.measure()
              + " names several measures. Give one; only --pipeline=evaluate compares several.");
    }
    return all.values().iterator().next();
  }
}
