package org.example.lending;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.alsoread.transforms.Accuracy;
import dev.alsoread.transforms.CoReading;
import dev.alsoread.transforms.Reading;
import dev.alsoread.transforms.SimilarBook;
import dev.alsoread.transforms.TaggedJoin;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.example.lending.Catalogue.Isbn;
import org.example.lending.Catalogue.IsbnCoder;
import org.example.lending.Catalogue.Loan;
import org.example.lending.Catalogue.Title;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class LendingTest {
  private static final Isbn EMMA = new Isbn(1);
  private static final Isbn DUNE = new Isbn(2);
  private static final Isbn LOST = new Isbn(3);

  private final Pipeline pipeline =
      Pipeline.create(PipelineOptionsFactory.fromArgs("--stableUniqueNames=ERROR").create());

  @Test
  void advisesMembers() {
    Advice advice =
        Advice.from(
            pipeline.apply(
                Create.of(
                    KV.of("ann", "Emma"),
                    KV.of("ann", "Dune"),
                    KV.of("bob", "Emma"),
                    KV.of("bob", "Dune"),
                    KV.of("cy", "Emma"))));

    PAssert.that("CoReadings", advice.coReadings())
        .containsInAnyOrder(
            CoReading.of("ann", "Emma", 2, List.of("bob", "cy"), 1, List.of("Dune")),
            CoReading.of("bob", "Emma", 2, List.of("ann", "cy"), 1, List.of("Dune")),
            CoReading.of("cy", "Emma", 2, List.of("ann", "bob"), 1, List.of("Dune")),
            CoReading.of("ann", "Dune", 1, List.of("bob"), 1, List.of("Emma")),
            CoReading.of("bob", "Dune", 1, List.of("ann"), 1, List.of("Emma")));
    PAssert.that("AlsoRead", advice.alsoRead())
        .containsInAnyOrder(
            SimilarBook.of("Emma", 1, "Dune", 2, 2), SimilarBook.of("Dune", 1, "Emma", 2, 2));
    PAssert.that(
            "Suggestions",
            advice
                .suggestions()
                .apply(
                    MapElements.into(TypeDescriptors.strings())
                        .via(row -> row.user() + ": " + row.book() + " for " + row.because())))
        .containsInAnyOrder("cy: Dune for [Emma]");
    run();
  }

  @Test
  void writesListsTheFastWay(@TempDir Path folder) throws IOException {
    Path log = Files.writeString(folder.resolve("log"), "ann,Emma\nann,Dune\nbob,Emma\nbob,Dune");

    AlsoRead.main(new String[] {log.toString(), folder.resolve("lists").toString()});

    List<String> rows = new ArrayList<>();
    for (File part : folder.resolve("lists").toFile().listFiles()) {
      rows.addAll(Files.readAllLines(part.toPath()));
    }
    assertThat(rows, containsInAnyOrder("Emma,1,Dune,1.0,2", "Dune,1,Emma,1.0,2"));
  }

  @Test
  void showsTheEditionInStockOfTheNextVolume() {
    PCollection<Pages.Item> items =
        pipeline.apply(
            "Items",
            Create.of(
                new Pages.Item("1", "Dune (Dune, #1)", "Herbert", false),
                new Pages.Item("1b", "DUNE (Dune #1)", "Herbert", true),
                new Pages.Item("2", "Dune Messiah (Dune, #2)", "Herbert", true)));
    PCollection<KV<String, String>> loans =
        pipeline.apply(
            Create.of(
                KV.of("ann", "Emma"), KV.of("ann", "2"), KV.of("bob", "Emma"), KV.of("bob", "2")));
    PAssert.that(Pages.of(loans, items)).containsInAnyOrder(SimilarBook.of("Emma", 1, "1b", 2, 2));
    run();
  }

  @Test
  void rehearses() {
    PCollection<Reading> loans =
        pipeline.apply(
            Create.of(
                new Reading("ann", "Emma", 1.0, null),
                new Reading("ann", "Dune", 2.0, null),
                new Reading("bob", "Emma", 3.0, null),
                new Reading("bob", "Dune", 4.0, null)));

    PAssert.that(Rehearsal.of(loans, List.of("Dune")))
        .containsInAnyOrder(new Accuracy(1, 1, 0, 1, 0, 1, 1, 1, 0, 1, 0.5));
    run();
  }

  @Test
  void joinsItsOwnTypes() {
    PAssert.that(Catalogue.slips(loans("Loans", "ann"), titles()))
        .containsInAnyOrder("ann: Emma", "ann: not in the catalogue");
    run();
  }

  @Test
  void appliesOneTransformTwice() {
    TaggedJoin<Isbn, Loan, Loan> uncatalogued = TaggedJoin.anti(titles());

    PAssert.that("North", loans("NorthLoans", "ann").apply("JoinNorth", uncatalogued))
        .containsInAnyOrder(List.of(KV.of(LOST, new Loan("ann"))));
    PAssert.that("South", loans("SouthLoans", "bob").apply("JoinSouth", uncatalogued))
        .containsInAnyOrder(List.of(KV.of(LOST, new Loan("bob"))));
    run();
  }

  @Test
  void unboundedInputIsRefused() {
    PCollection<KV<String, String>> endless =
        pipeline
            .apply(GenerateSequence.from(0))
            .apply(
                MapElements.into(
                        TypeDescriptors.kvs(TypeDescriptors.strings(), TypeDescriptors.strings()))
                    .via(n -> KV.of("member " + n, "Emma")));

    assertRefused(() -> Advice.from(endless), "GroupByUser needs bounded input");
  }

  @Test
  void eachDaysLoansMeetTheCatalogue() {
    PCollection<KV<Isbn, Loan>> daily =
        loans("Loans", "ann").apply(Window.into(FixedWindows.of(Duration.standardDays(1))));

    PAssert.that(Catalogue.slips(daily, titles()))
        .containsInAnyOrder("ann: Emma", "ann: not in the catalogue");
    run();
  }

  private PCollection<KV<Isbn, Loan>> loans(String name, String member) {
    return pipeline.apply(
        name,
        Create.of(KV.of(EMMA, new Loan(member)), KV.of(LOST, new Loan(member)))
            .withCoder(KvCoder.of(new IsbnCoder(), SerializableCoder.of(Loan.class))));
  }

  private PCollection<KV<Isbn, Title>> titles() {
    return pipeline.apply(
        "Titles",
        Create.of(KV.of(EMMA, new Title("Emma")), KV.of(DUNE, new Title("Dune")))
            .withCoder(KvCoder.of(new IsbnCoder(), SerializableCoder.of(Title.class))));
  }

  private void run() {
    assertThat(pipeline.run().waitUntilFinish(), is(PipelineResult.State.DONE));
  }

  private static void assertRefused(Executable building, String reason) {
    assertThat(
        assertThrows(IllegalArgumentException.class, building).getMessage(),
        containsString(reason));
  }
}
