package dev.alsoread.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.alsoread.transforms.Recommender;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Prints how many lists a second a Recommender makes on all cores, for random shelves of 20. It
 * writes those shelves as queries for the server: {@code ShelfLoop MODEL QUERIES SECONDS}.
 */
public final class ShelfLoop {
  private static final int SHELVES = 10_000;
  private static final int BOOKS = 20;

  private ShelfLoop() {}

  public static void main(String[] arguments) throws IOException {
    Recommender recommender = Recommender.load(arguments[0]);
    List<String> books = recommender.books();
    Random random = new Random(1);
    List<List<String>> shelves = Stream.generate(() -> draw(books, random)).limit(SHELVES).toList();
    Files.write(Path.of(arguments[1]), shelves.stream().map(ShelfLoop::query).toList());
    int seconds = Integer.parseInt(arguments[2]);
    rate(recommender, shelves, seconds); // Warms the compiler.
    System.out.println(rate(recommender, shelves, seconds));
  }

  private static List<String> draw(List<String> books, Random random) {
    IntStream places = random.ints(0, books.size()).distinct();
    return places.limit(Math.min(BOOKS, books.size())).mapToObj(books::get).toList();
  }

  private static String query(List<String> shelf) {
    return shelf.stream()
        .map(book -> "book=" + URLEncoder.encode(book, UTF_8))
        .collect(joining("&"));
  }

  private static long rate(Recommender recommender, List<List<String>> shelves, int seconds) {
    int cores = Runtime.getRuntime().availableProcessors();
    long end = System.nanoTime() + seconds * 1_000_000_000L;
    IntStream starts = IntStream.range(0, cores).map(core -> core * SHELVES / cores);
    return starts.parallel().mapToLong(start -> count(recommender, shelves, start, end)).sum()
        / seconds;
  }

  private static long count(
      Recommender recommender, List<List<String>> shelves, int start, long end) {
    int lists = 0;
    while (System.nanoTime() - end < 0) {
      if (recommender.recommend(shelves.get((start + lists++) % SHELVES), 10).isEmpty()) {
        throw new IllegalStateException("A list is empty.");
      }
    }
    return lists;
  }
}
