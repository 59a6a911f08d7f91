package dev.alsoread.transforms;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;

import dev.alsoread.transforms.steps.Step;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.schemas.transforms.Select;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Distinct;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.Min;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.WithTimestamps;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The public API as its documentation shows it, under all of the Direct runner's checks. */
class WorkedExampleTest {
  @RegisterExtension final PipelineExtension beam = new PipelineExtension();

  private Shelves shelves() {
    return beam.pipeline
        .apply(
            Create.of(
                Stream.of("1A", "1B", "1C", "2A", "2B", "3B", "3C", "4A", "4E", "5C", "5E")
                    .map(row -> KV.of(row.substring(0, 1), row.substring(1)))
                    .toList()))
        .apply(GroupByUser.create());
  }

  @Test
  void coReaders() {
    PCollection<CoReading> rows =
        shelves()
            .apply(FanOutByBook.create())
            .apply(CoReaders.create())
            .apply(Filter.by(row -> row.user().equals("2")));

    PAssert.that(rows)
        .containsInAnyOrder(
            CoReading.of("2", "A", 2, List.of("1", "4"), 3, List.of("B", "C", "E")),
            CoReading.of("2", "B", 2, List.of("1", "3"), 2, List.of("C", "A")));
    beam.pipeline.run();
  }

  @Test
  void recommendations() {
    Shelves shelves = shelves();
    PCollection<SimilarBook> similar =
        shelves.apply(FanOutByBook.create()).apply(SimilarBooks.by(Measure.count()));
    PCollection<Suggestion> rows =
        shelves
            .apply(Recommend.from(similar))
            .apply("OneUser", Filter.by(row -> row.user().equals("4")));

    PAssert.that(rows)
        .containsInAnyOrder(
            Suggestion.of("4", 1, "B", 1, Suggestion.Source.SIMILAR, List.of("A")),
            Suggestion.of("4", 2, "C", 0, Suggestion.Source.POPULAR, List.of()));
    beam.pipeline.run();
  }

  @Test
  void resultsPassThroughTheCallersStepsWithoutACoder() {
    PCollection<KV<Long, Joined<String, Integer>>> joined =
        beam.pipeline
            .apply("Left", Create.of(KV.of(1L, "a"), KV.of(2L, "b")))
            .apply(TaggedJoin.leftOuter(beam.pipeline.apply("Right", Create.of(KV.of(1L, 10)))));
    PCollection<Joined<String, Integer>> pairs =
        joined.apply(
            MapElements.into(new TypeDescriptor<Joined<String, Integer>>() {}).via(KV::getValue));
    PCollection<Shelf> shelves =
        joined.apply(
            "Shelf",
            MapElements.into(TypeDescriptor.of(Shelf.class)).via(row -> Shelf.of("u", List.of())));

    PAssert.that(pairs).containsInAnyOrder(List.of(Joined.of("a", 10), Joined.leftOnly("b")));
    PAssert.that(shelves).containsInAnyOrder(Shelf.of("u", List.of()), Shelf.of("u", List.of()));
    beam.pipeline.run();
  }

  @Test
  void resultsHaveSchemasAndCanStillBeKeys() {
    PCollection<SimilarBook> twice =
        shelves()
            .apply(FanOutByBook.create())
            .apply(SimilarBooks.by(Measure.count()))
            .apply(
                FlatMapElements.into(TypeDescriptor.of(SimilarBook.class))
                    .via(row -> List.of(row, row)));
    PCollection<String> pairs =
        twice
            .apply(Distinct.create())
            .apply(Select.fieldNames("similarBook", "score"))
            .apply(
                MapElements.into(TypeDescriptors.strings()).via(row -> row.getValues().toString()));

    assertThat(
        twice.getSchema().getFieldNames(),
        contains("book", "rank", "similarBook", "score", "sharedReaders"));
    PAssert.that(pairs).containsInAnyOrder("[B, 2.0]", "[A, 2.0]", "[C, 2.0]", "[B, 2.0]");
    beam.pipeline.run();
  }

  @Test
  void aStepHasItsStateAndItsSideInputsForEachWindow() {
    PCollection<Long> numbers =
        beam.pipeline
            .apply(Create.of(1L, 2L, 3L, 11L, 12L))
            .apply(WithTimestamps.of(org.joda.time.Instant::ofEpochMilli))
            .apply(Window.into(FixedWindows.of(org.joda.time.Duration.millis(10))));
    PCollectionView<Long> least =
        numbers.apply(Min.longsGlobally().withoutDefaults()).apply(View.asSingleton());
    Step<Long, Long> aboveLeast =
        Step.of((sides, out) -> number -> out.accept(number - sides.get(least)));
    PCollection<Long> sums =
        numbers
            .apply(aboveLeast.withSideInput(least).andThen(Step.summing(number -> number)))
            .apply(Sum.longsGlobally().withoutDefaults());

    PAssert.that(sums).containsInAnyOrder(3L, 1L);
    beam.pipeline.run();
  }
}
