package dev.alsoread.pipelines.internal.jobs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.alsoread.pipelines.internal.domain.Inputs;
import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.domain.lookups.BookLookup;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.options.BlockOptions;
import dev.alsoread.pipelines.internal.options.HalfLifeOptions;
import dev.alsoread.pipelines.internal.options.LogOptions;
import dev.alsoread.pipelines.internal.options.MeasureOptions;
import dev.alsoread.pipelines.internal.options.ModelOptions;
import dev.alsoread.pipelines.internal.options.Option;
import dev.alsoread.pipelines.internal.options.RepeatOptions;
import dev.alsoread.transforms.Books;
import dev.alsoread.transforms.CountBooks;
import dev.alsoread.transforms.CountByWork;
import dev.alsoread.transforms.FanOutByBook;
import dev.alsoread.transforms.Measure;
import dev.alsoread.transforms.Popular;
import dev.alsoread.transforms.Shelves;
import dev.alsoread.transforms.SimilarBooks;
import dev.alsoread.transforms.views.Repeats;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The library's transforms, as the options that several pipelines share describe them. */
public final class Settings {
  private static final Map<String, Function<MeasureOptions, Measure>> MEASURES =
      new TreeMap<>(
          Map.of(
              "llr", options -> Measure.llr(),
              "rp3beta", options -> Measure.rp3beta(options.alpha(), options.beta()),
              "cosine", options -> Measure.cosine(options.shrink()),
              "jaccard", options -> Measure.jaccard(options.shrink()),
              "lift", options -> Measure.lift(),
              "count", options -> Measure.count()));

  public static final String AUTO = "auto";
  public static final String LATELY = "lately";

  private Settings() {}

  public static int maxShelf(LogOptions options) {
    return requireNonNullElse(options.maxShelf(), Integer.MAX_VALUE);
  }

  public static FanOutByBook fanOutWithIds(BlockOptions options) {
    return FanOutByBook.create().withMaxShelf(maxShelf(options)).withBlockSize(options.blockSize());
  }

  public static FanOutByBook fanOutByBook(BlockOptions options) {
    return fanOutWithIds(options).withCountsOnly();
  }

  /** The shelves with their readers counted by work, if the lookup has works. */
  public static Shelves byWork(
      String name, Shelves shelves, LogOptions options, BookLookup lookup, Wiring wiring) {
    return lookup.hasWorks()
        ? shelves.apply(
            name, CountByWork.of(lookup.ruleBook(wiring)).withMaxShelf(maxShelf(options)))
        : shelves;
  }

  /** The shelves with orders as the users, without those whom {@code --maxShelf} leaves out. */
  public static Shelves byOrder(Shelves shelves, LogOptions options) {
    return shelves.apply(Shelves.byOrder(maxShelf(options)));
  }

  /** The books that figures and titles are about: each edition, even where works were counted. */
  public static Books editions(
      Shelves shelves, Books counted, LogOptions options, BookLookup lookup) {
    return lookup.hasWorks() ? shelves.apply("CountEditions", countBooks(options)) : counted;
  }

  public static CountBooks countBooks(LogOptions options) {
    return CountBooks.create().withMaxShelf(maxShelf(options));
  }

  /** The measures asked for, in order, of the plain ones and these {@code others}. */
  public static List<String> measures(MeasureOptions options, Inputs inputs, String... others) {
    List<String> choices =
        Stream.concat(Arrays.stream(others), MEASURES.keySet().stream()).toList();
    List<String> names =
        Inputs.list(options.measure()).stream()
            .map(name -> Option.choose("measure", name, choices))
            .distinct()
            .toList();
    if (!names.contains("rp3beta")) {
      inputs.refuse("unless --measure is rp3beta", "alpha", "beta");
    }
    if (!names.contains("cosine") && !names.contains("jaccard")) {
      inputs.refuse("unless --measure is cosine or jaccard", "shrink");
    }
    return names;
  }

  public static String measure(MeasureOptions options, Inputs inputs, String... others) {
    List<String> names = measures(options, inputs, others);
    if (names.size() > 1) {
      throw new BadCall(
          "--measure="
              + options.measure()
              + " names several measures. Give one; only --pipeline=evaluate compares several.");
    }
    return names.get(0);
  }

  /** The one measure of a pipeline that may be given a saved model, which is that of auto. */
  public static String measureOrModel(ModelOptions options, Inputs inputs) {
    if (!options.measure().equalsIgnoreCase(AUTO)) {
      inputs.prefer("measure", "model");
    }
    String named = measure(options, inputs, AUTO);
    if (options.model() != null && !named.equals(AUTO)) {
      inputs.refuse("with --model, which is that of auto", "measure");
    }
    return options.model() != null ? AUTO : named;
  }

  public static SimilarBooks similarBooks(String measure, MeasureOptions options, int top) {
    return SimilarBooks.by(requireNonNull(MEASURES.get(measure)).apply(options))
        .withTop(top)
        .withMinShared(options.minShared());
  }

  public static Popular popular(HalfLifeOptions options, Inputs inputs, int minShared) {
    Popular popular = Popular.create().withMaxShelf(maxShelf(options)).withMinShared(minShared);
    String halfLife = options.halfLife();
    if (halfLife == null) {
      return popular;
    }
    if (requireNonNullElse(options.timeColumn(), "").isEmpty()) {
      inputs.refuse("without --timeColumn", "halfLife");
    }
    Map<String, Integer> seconds =
        Map.of("", 1, "s", 1, "m", 60, "h", 3_600, "d", 86_400, "w", 604_800, "y", 31_557_600);
    Matcher parts = Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?)([smhdwy]?)").matcher(halfLife);
    if (!parts.matches() || Double.parseDouble(parts.group(1)) == 0) {
      throw new BadCall(
          "--halfLife="
              + halfLife
              + " must be a number above 0, with s, m, h, d, w or y after it, such as 7d.");
    }
    return popular.withHalfLife(
        Double.parseDouble(parts.group(1)) * requireNonNull(seconds.get(parts.group(2))));
  }

  public static Repeats repeats(RepeatOptions options) {
    return Repeats.valueOf(options.repeats().toUpperCase(Locale.ROOT));
  }
}
