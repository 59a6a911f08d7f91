package dev.alsoread.conformance;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertAll;

import dev.alsoread.pipelines.internal.cli.Engine;
import dev.alsoread.transforms.BookPages;
import dev.alsoread.transforms.CoReaders;
import dev.alsoread.transforms.CountBooks;
import dev.alsoread.transforms.CountByWork;
import dev.alsoread.transforms.Evaluate;
import dev.alsoread.transforms.FanOutByBook;
import dev.alsoread.transforms.Fit;
import dev.alsoread.transforms.GroupByUser;
import dev.alsoread.transforms.HoldOut;
import dev.alsoread.transforms.Joined;
import dev.alsoread.transforms.KeyedRows;
import dev.alsoread.transforms.Kinds;
import dev.alsoread.transforms.Live;
import dev.alsoread.transforms.Measure;
import dev.alsoread.transforms.Model;
import dev.alsoread.transforms.NeighbourLists;
import dev.alsoread.transforms.Popular;
import dev.alsoread.transforms.Readings;
import dev.alsoread.transforms.Recommend;
import dev.alsoread.transforms.Recommender;
import dev.alsoread.transforms.RuleBook;
import dev.alsoread.transforms.Shelves;
import dev.alsoread.transforms.ShelvesByBook;
import dev.alsoread.transforms.SimilarBook;
import dev.alsoread.transforms.SimilarBooks;
import dev.alsoread.transforms.TaggedJoin;
import dev.alsoread.transforms.rules.MaxPer;
import dev.alsoread.transforms.rules.Rules;
import dev.alsoread.transforms.rules.Works;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.storage.Folder;
import dev.alsoread.transforms.views.ListKind;
import dev.alsoread.transforms.views.MatchView;
import dev.alsoread.transforms.views.Text;
import io.github.classgraph.ClassGraph;
import io.github.classgraph.ScanResult;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.KvSwap;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Every public transform gives the same elements on every runner, with no option of the command set
 * but Direct's checks, which would take minutes.
 */
class LibraryTest extends Cases {
  private static final Map<String, Queue<String>> RESULTS = new ConcurrentHashMap<>();

  @Test
  void everyTransformGivesTheSameElements() throws IOException {
    List<String> rows = logRows(300, 40);
    List<String> timed = logRows(1200, 160); // Enough users for the weights to be fitted.
    run(
        pipeline -> {
          PCollection<String> lines = pipeline.apply("Lines", Create.of(rows));
          PCollection<KV<String, String>> pairs =
              lines.apply(
                  MapElements.into(
                          TypeDescriptors.kvs(TypeDescriptors.strings(), TypeDescriptors.strings()))
                      .via(line -> KV.of(line.split(",", -1)[0], line.split(",", -1)[1])));
          Shelves shelves = pairs.apply(GroupByUser.create().withParallelism(3));
          listBooks(
              shelves,
              Readings.of(
                  pipeline.apply("Timed", Create.of(timed)).apply(ParDo.of(new PackReadings()))));
          join(pairs.apply(KvSwap.create()));
          assertThat(applied(pipeline), hasItems(publicTransforms()));
        });

    assertThat(takeRows("broadcast"), is(rows("shuffled")));
    assertStored();
  }

  /** The catalogue is large enough for lists in files of their own. */
  @Test
  @Tag("slow")
  void aModelInFilesIsSavedAndReadAgain() throws IOException {
    Random random = new Random(5);
    List<KV<String, String>> log =
        IntStream.range(0, 20_000)
            .mapToObj(row -> KV.of("u" + row / 4, "b" + (row / 5 + random.nextInt(3)) % 4_000))
            .toList();
    Folder scratch = Folder.local(folder.resolve("scratch").toString());
    Folder saved = Folder.local(folder.resolve("model").toString());
    List<String> users = List.of("u0", "u77", "u4000");
    run(
        pipeline -> {
          Shelves shelves = pipeline.apply(Create.of(log)).apply(GroupByUser.create());
          Model model = shelves.apply(Fit.create().withFolder(scratch));
          keep("files", model.saveTo("Save", saved));
          keep("from-files", shelves.apply(Recommend.from(model).withUsers(users)));
        });
    run(
        pipeline -> {
          Shelves shelves = pipeline.apply(Create.of(log)).apply(GroupByUser.create());
          Model model = pipeline.apply(Model.read(saved));
          keep("reopened", shelves.apply(Recommend.from(model).withUsers(users)));
        });

    assertThat(RESULTS.get("files"), hasSize(greaterThan(10)));
    assertThat(RESULTS.get("files"), containsInAnyOrder(folder.resolve("model").toFile().list()));
    assertThat(takeRows("reopened"), is(rows("from-files")));
    assertStored();
  }

  @AfterEach
  void forgetResults() {
    RESULTS.clear();
  }

  /** In another order on each runner. */
  private List<String> logRows(int rows, int users) throws IOException {
    return Files.readAllLines(writeLog("log", rows, users, 30, engine().runner().hashCode()))
        .subList(1, rows + 1);
  }

  private void run(Consumer<Pipeline> graph) throws IOException {
    PipelineOptions options =
        options(
            "--stableUniqueNames=ERROR",
            "--enforceImmutability=false",
            "--enforceEncodability=false");
    Engine engine = engine();
    engine.prepare(options, () -> folder, false); // Keeps it on the loopback address.
    try {
      Pipeline pipeline = Pipeline.create(options);
      graph.accept(pipeline);
      pipeline.run().waitUntilFinish();
    } finally {
      engine.stop();
    }
  }

  private static void listBooks(Shelves shelves, Readings timed) {
    ShelvesByBook byBook = shelves.apply(FanOutByBook.create().withMaxShelf(8).withBlockSize(80));
    PCollection<SimilarBook> similar = byBook.apply(SimilarBooks.by(Measure.rp3beta()).withTop(5));
    keep("shelves", shelves.asPCollection());
    keep("readers", byBook.asPCollection());
    keep("books", byBook.books().asPCollection());
    keep("counts", byBook.books().counts());
    keep(
        "co-readings",
        byBook.apply(CoReaders.create().withMaxListed(3).withBooks(List.of("b0", "b9"))));
    keep("similar", similar);

    Shelves dated = timed.apply("GroupTimed", GroupByUser.create());
    keep("orders", dated.asOrders().apply(Filter.by(order -> order.user().endsWith("7"))));
    HoldOut.Split split = dated.apply(HoldOut.latest(0.2));
    Shelves random = shelves.apply("AtRandom", HoldOut.atRandom(0.1, 7)).test();
    keep("held-out", split.test().asReadings());
    keep(
        "suggestions",
        shelves.apply(
            Recommend.from(similar)
                .withMaxShelf(8)
                .withUsers(List.of("ü1", "ü2", "ü3", "nobody"))
                .withCandidates(IntStream.range(0, 15).mapToObj(book -> "b" + book).toList())
                .withExclusions(split.test())));
    NeighbourLists lists =
        byBook
            .apply("Llr", SimilarBooks.by(Measure.llr()).asLists())
            .and(byBook.apply("Cosine", SimilarBooks.by(Measure.cosine()).asLists()));
    Kinds kinds = Kinds.targets(List.of("loan"));
    keep(
        "popular",
        split.training().apply(kinds.countTargets()).apply(Popular.create().withHalfLife(100)));
    Model model = split.training().apply(Fit.create().withKinds(kinds).withNeighbours(10));
    keep("fit", model.summary());
    keep("pages", model.apply(BookPages.create().withTop(3)));
    keep(
        "carts",
        split
            .training()
            .apply(
                "OfCarts",
                Evaluate.of(Recommend.from(model), split.test()).withLists(ListKind.CARTS)));
    keep(
        "order-counts",
        dated.apply(Shelves.byOrder()).apply("CountOrders", CountBooks.create()).counts());
    keep(
        "popular-per",
        shelves.apply(
            "Per",
            Popular.create()
                .withTop(2)
                .per(
                    shelves
                        .getPipeline()
                        .apply(
                            "Values",
                            Create.of(KV.of("b1", "x"), KV.of("b2", "x"), KV.of("b2", "y"))))));
    RuleBook rules =
        shelves
            .getPipeline()
            .apply("Catalogue", Create.of(IntStream.range(0, 34).boxed().toList()))
            .apply(
                RuleBook.of(
                    Rules.<Integer>of(book -> "b" + book)
                        .and(Works.by(book -> List.of("w" + book % 26)))
                        .and(MaxPer.of(1, book -> List.of("a" + book % 9)))));
    Shelves works = shelves.apply(CountByWork.of(rules));
    keep("ruled", works.apply("Ruled", Recommend.from(model).withRules(rules).withTop(2)));
    keep("ruled-popular", works.apply("RuledPopular", Popular.create().withRules(rules)));
    keep(
        "live",
        shelves
            .getPipeline()
            .apply("News", Create.of("B01", "B07"))
            .apply("PackNews", Readings.parse((book, news) -> news.add("reader of " + book, book)))
            .apply(Live.from(() -> Recommender.load(CASES + "../stored/1/model"))));
    keep("accuracy", split.training().apply(Evaluate.of(Recommend.from(lists), random)));
  }

  private static void join(PCollection<KV<String, String>> loans) {
    PCollection<KV<String, Integer>> prices =
        loans
            .getPipeline()
            .apply(
                "Prices",
                Create.of(
                    IntStream.range(22, 38).mapToObj(n -> KV.of("b" + n / 2 * 2, n)).toList()));
    TaggedJoin<String, String, Joined<String, Integer>> full = TaggedJoin.fullOuter(prices);
    keep("shuffled", loans.apply("Shuffle", full));
    keep("broadcast", loans.apply("Broadcast", full.withBroadcast()));
    keep("cogroups", loans.apply("Cogroup", TaggedJoin.cogroup(prices)));
    keep("matches", loans.apply(TaggedJoin.countMatches(prices)));

    KeyedRows rows = KeyedRows.of(loans.apply(ParDo.of(new PackRows())));
    Step<MatchView, String> keys =
        Step.of(
            StringUtf8Coder.of(),
            (sides, out) ->
                match -> {
                  if (match.speaksForKey()) {
                    out.accept(match.key() + " " + match.left().totalCount());
                  }
                });
    keep("keys", rows.apply("SelfJoin", TaggedJoin.matches(rows).via(keys)));
  }

  private static final class PackReadings extends DoFn<String, Readings.Batch> {
    @ProcessElement
    public void pack(@Element String line, OutputReceiver<Readings.Batch> out) {
      String[] cells = line.split(",", -1);
      Readings.Builder readings = Readings.builder(out::output);
      readings
          .at(Double.parseDouble(cells[2]))
          .in(Text.of(cells[2].substring(0, 1)))
          .as(Text.of("loan"))
          .add(cells[0], cells[1]);
      readings.flush();
    }
  }

  private static final class PackRows extends DoFn<KV<String, String>, KeyedRows.Batch> {
    @ProcessElement
    public void pack(@Element KV<String, String> row, OutputReceiver<KeyedRows.Batch> out) {
      KeyedRows.Builder rows = KeyedRows.builder(out::output);
      rows.add(Text.of(row.getKey()), Text.of(row.getValue()));
      rows.flush();
    }
  }

  /** Every engine here is embedded, so workers share the test's memory. */
  private static <T> void keep(String name, PCollection<T> elements) {
    RESULTS.put(name, new ConcurrentLinkedQueue<>());
    elements.apply(
        "Keep " + name,
        Step.<T, Void>of(
            VoidCoder.of(), (sides, out) -> element -> RESULTS.get(name).add(element.toString())));
  }

  private static String rows(String name) {
    return RESULTS.get(name).stream().sorted().map(row -> row + "\n").collect(joining());
  }

  /** For a result that must equal another, and so needs no file of its own. */
  private static String takeRows(String name) {
    String rows = rows(name);
    RESULTS.remove(name);
    return rows;
  }

  private static void assertStored() {
    assertAll(
        RESULTS.keySet().stream()
            .sorted()
            .map(name -> () -> Expected.assertStored("library/" + name + ".txt", rows(name))));
  }

  private static Set<String> applied(Pipeline pipeline) {
    Set<String> classes = new HashSet<>();
    pipeline.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public void leaveCompositeTransform(TransformHierarchy.Node node) {
            if (!node.isRootNode()) {
              classes.add(node.getTransform().getClass().getName());
            }
          }
        });
    return classes;
  }

  private static String[] publicTransforms() {
    try (ScanResult library =
        new ClassGraph().acceptPackages("dev.alsoread.transforms").enableClassInfo().scan()) {
      List<String> names = library.getSubclasses(PTransform.class).getNames();
      assertThat(names, hasItem(GroupByUser.class.getName()));
      return names.toArray(String[]::new);
    }
  }
}
