package dev.alsoread.transforms;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.alsoread.transforms.steps.Step;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class RefusedGraphsTest {
  private final Pipeline pipeline = Pipeline.create();
  private final PCollection<KV<String, String>> pairs = pipeline.apply(Create.of(KV.of("1", "A")));

  @Test
  void unboundedInput() {
    PCollection<KV<String, String>> endless =
        pipeline
            .apply(GenerateSequence.from(0))
            .apply(
                MapElements.into(
                        TypeDescriptors.kvs(TypeDescriptors.strings(), TypeDescriptors.strings()))
                    .via(n -> KV.of("1", "A")));

    assertRefused(() -> endless.apply(GroupByUser.create()), "GroupByUser needs bounded input");
    assertRefused(() -> pairs.apply(TaggedJoin.inner(endless)), "TaggedJoin needs bounded input");
    assertRefused(() -> endless.apply(TaggedJoin.fullOuter(pairs)), "fixed or sliding windows");
  }

  @Test
  void windowedInput() {
    PCollection<KV<String, String>> daily =
        pairs.apply(Window.into(FixedWindows.of(Duration.standardDays(1))));

    Shelves shelves = daily.apply(GroupByUser.create());
    assertRefused(() -> pairs.apply(TaggedJoin.anti(daily)), "the left side's windows");
    assertRefused(() -> shelves.apply(Fit.create()), "Fit needs bounded input in the global");
    assertRefused(() -> shelves.apply(Popular.create()), "global window");
    assertRefused(() -> shelves.apply(HoldOut.latest(0.2)), "global window");
    assertRefused(
        () ->
            shelves.apply(Recommend.from(NeighbourLists.none(shelves.apply(CountBooks.create())))),
        "global window");
  }

  @Test
  void mergingWindowsAndEarlyTriggers() {
    Duration day = Duration.standardDays(1);
    PCollection<KV<String, String>> visits =
        pairs.apply(Window.into(Sessions.withGapDuration(day)));
    PCollection<KV<String, String>> early =
        pairs.apply(
            "Early",
            Window.<KV<String, String>>into(FixedWindows.of(day))
                .triggering(
                    AfterWatermark.pastEndOfWindow()
                        .withEarlyFirings(AfterPane.elementCountAtLeast(1)))
                .withAllowedLateness(day)
                .discardingFiredPanes());
    assertRefused(() -> visits.apply(GroupByUser.create()), "merging windows");
    assertRefused(() -> visits.apply(TaggedJoin.inner(pairs)), "merging windows");
    assertRefused(() -> early.apply(GroupByUser.create()), "early trigger");
    assertRefused(() -> early.apply(TaggedJoin.inner(early)), "early trigger");
  }

  @Test
  void keysWhoseBytesCannotBeCompared() {
    PCollection<KV<Double, String>> byDouble =
        pipeline.apply("Doubles", Create.of(KV.of(1.0, "A")));
    PCollection<KV<String, String>> nullable =
        pipeline.apply(
            "Nullable",
            Create.empty(KvCoder.of(NullableCoder.of(StringUtf8Coder.of()), StringUtf8Coder.of())));

    assertRefused(() -> byDouble.apply(TaggedJoin.inner(byDouble)), "deterministic key coder");
    assertRefused(() -> pairs.apply(TaggedJoin.inner(nullable)), "needs one key coder");
  }

  @Test
  void settingsThatDoNotGoTogether() {
    Shelves shelves = pairs.apply(GroupByUser.create());
    NeighbourLists one = NeighbourLists.none(shelves.apply("One", CountBooks.create()));
    NeighbourLists other = NeighbourLists.none(shelves.apply("Other", CountBooks.create()));
    TaggedJoin<String, String, ?> cogroup = TaggedJoin.cogroup(pairs);

    assertRefused(() -> one.and(other), "one FanOutByBook");
    assertRefused(() -> shelves.apply(Recommend.from(one).withMaxShelf(5)), "counted already");
    assertRefused(() -> pairs.apply(cogroup.withBroadcast()), "cannot be withBroadcast");
    assertRefused(() -> pairs.apply(Step.of((sides, out) -> pair -> {})), "needs a coder");
  }

  @Test
  void settingsOutOfRange() {
    assertRefused(() -> HoldOut.latest(1), "share must be from 0.001 to 0.999");
    assertRefused(
        () -> CoReaders.create().withMaxListed(-1), "maxListed must be at least 0, but is -1");
    assertRefused(() -> Measure.rp3beta(Double.NaN, 0), "alpha must be from 0.0 to 2.0");
    assertRefused(() -> SimilarBook.of("A", 1, "B", 0, 1), "score must be");
  }

  private static void assertRefused(Executable call, String reason) {
    assertThat(
        assertThrows(IllegalArgumentException.class, call).getMessage(), containsString(reason));
  }
}
