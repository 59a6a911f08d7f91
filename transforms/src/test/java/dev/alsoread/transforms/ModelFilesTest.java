package dev.alsoread.transforms;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.alsoread.transforms.internal.engine.packed.Sizing;
import dev.alsoread.transforms.steps.Refusal;
import dev.alsoread.transforms.storage.Folder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.KV;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A model whose lists are too large for its main file. */
class ModelFilesTest {
  private static final int BOOKS = 4_000;
  private static final List<String> SHELF = List.of("b1", "b7", "b3999");

  @TempDir static Path work;
  private static List<String> files;
  private static List<Suggestion> fromHeap;
  private static List<Suggestion> fromFiles;
  private static List<Suggestion> byMeasureFromHeap;
  private static List<Suggestion> byMeasureFromFiles;

  @TempDir Path copy;

  /** One that cannot be mapped where it is. */
  private record Remote(Folder files) implements Folder {
    @Override
    public InputStream read(String name) throws IOException {
      return files.read(name);
    }

    @Override
    public void write(String name, Content content) throws IOException {
      files.write(name, content);
    }
  }

  private static Folder folder(String name) {
    return Folder.local(work.resolve(name).toString());
  }

  @BeforeAll
  static void fit() {
    Random random = new Random(5);
    List<KV<String, String>> log =
        IntStream.range(0, 5 * BOOKS)
            .mapToObj(row -> KV.of("u" + row / 4, "b" + (row / 5 + random.nextInt(3)) % BOOKS))
            .toList();
    Trial trial = new Trial(random);
    Shelves shelves = trial.shelves(log, Sizing.DEFAULT);
    Model held = shelves.apply(Fit.create());
    Model stored = shelves.apply(Fit.create().withFolder(new Remote(folder("scratch"))));
    NeighbourLists lists =
        shelves.apply(FanOutByBook.create()).apply(SimilarBooks.by(Measure.llr()).asLists());
    List<String> users = List.of("u0", "u77", "u4000");
    held.saveTo("Held", folder("held"));
    Supplier<List<String>> names = trial.collect(stored.saveTo("Stored", folder("model")));
    List<Supplier<List<Suggestion>>> results =
        Stream.of(
                Recommend.from(held),
                Recommend.from(stored),
                Recommend.from(lists),
                Recommend.from(lists).withFolder(folder("lists")))
            .map(recommend -> trial.collect(shelves.apply(recommend.withUsers(users))))
            .toList();
    trial.run();
    files = names.get();
    fromHeap = results.get(0).get();
    fromFiles = results.get(1).get();
    byMeasureFromHeap = results.get(2).get();
    byMeasureFromFiles = results.get(3).get();
  }

  @Test
  void theListsAreTheSameWhereverTheyAreKept() {
    assertThat(fromHeap, hasSize(30));
    Trial.assertSameElements(fromFiles, fromHeap);
    Trial.assertSameElements(byMeasureFromFiles, byMeasureFromHeap);
    assertThat(work.resolve("lists").toFile().list().length, greaterThan(1));
  }

  @Test
  void equalModelsAreEqualFiles() throws IOException {
    assertThat(files.size(), greaterThan(10));
    Trial.assertSameElements(List.of(work.resolve("model").toFile().list()), files);
    for (String name : files) {
      assertThat(name, Model.isFile(name), is(true));
      assertThat(
          name,
          Files.mismatch(work.resolve("model/" + name), work.resolve("held/" + name)),
          is(-1L));
    }
  }

  @Test
  void aRecommenderIsTheSameSavedAsOneFileOrSerialized() throws IOException {
    copyModel();
    Recommender original = Recommender.load(copy);
    List<Suggestion> list = original.recommend(SHELF, 10);
    byte[] sent = SerializableUtils.serializeToByteArray(original);

    original.save(copy);

    assertThat(copy.toFile().list(), is(new String[] {Model.FILE}));
    assertThat(list.stream().flatMap(entry -> entry.because().stream()).toList(), not(empty()));
    for (Recommender other :
        List.of(
            original,
            Recommender.load(copy),
            Recommender.load(new Remote(Folder.local(copy.toString()))),
            (Recommender) SerializableUtils.deserializeFromByteArray(sent, "it"))) {
      assertThat(other.recommend(SHELF, 10), is(list));
    }
  }

  @Test
  void manyThreadsGetTheAnswersOfOne() throws IOException {
    Recommender shared = Recommender.load(folder("model"));
    IntFunction<List<Suggestion>> ask =
        i -> shared.recommend(List.of("b" + i, "b" + 7 * i % BOOKS), 5);
    List<List<Suggestion>> alone = IntStream.range(0, 400).mapToObj(ask).toList();
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try {
      assertThat(
          IntStream.range(0, 400)
              .mapToObj(i -> CompletableFuture.supplyAsync(() -> ask.apply(i), threads))
              .toList()
              .stream()
              .map(CompletableFuture::join)
              .toList(),
          is(alone));
    } finally {
      threads.shutdownNow();
    }
  }

  @ParameterizedTest
  @CsvSource({"flipped,is damaged", "cut,lacks all or part of", "missing,lacks all or part of"})
  void aDamagedShardIsRefused(String damage, String words) throws IOException {
    copyModel();
    Path shard =
        copy.resolve(
            files.stream()
                .filter(name -> !name.equals(Model.FILE))
                .sorted()
                .findFirst()
                .orElseThrow());
    byte[] bytes = Files.readAllBytes(shard);
    bytes[bytes.length / 2] ^= 1;
    Files.delete(shard);
    if (!damage.equals("missing")) {
      Files.write(shard, Arrays.copyOf(bytes, bytes.length - (damage.equals("cut") ? 1 : 0)));
    }

    assertThat(
        assertThrows(Refusal.class, () -> Recommender.load(copy)).getMessage(),
        containsString(words));
  }

  private void copyModel() throws IOException {
    for (String name : files) {
      Files.copy(work.resolve("model").resolve(name), copy.resolve(name));
    }
  }
}
