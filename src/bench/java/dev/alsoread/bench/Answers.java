package dev.alsoread.bench;

import dev.alsoread.transforms.Recommender;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Times a Recommender on shelves of 20 of a log's books: {@code Answers MODEL LOG}. */
public final class Answers {
  private static final int SHELVES = 10_000;
  private static final int BOOKS = 20;

  private Answers() {}

  public static void main(String[] paths) throws IOException {
    Recommender recommender = Recommender.load(paths[0]);
    List<String> books;
    try (Stream<String> rows = Files.lines(Path.of(paths[1]))) {
      books =
          rows.skip(1)
              .limit(SHELVES * BOOKS)
              .map(row -> row.substring(row.indexOf(',') + 1))
              .toList();
    }
    long[] nanos = new long[SHELVES];
    for (int shelf = 0; shelf < SHELVES; shelf++) {
      long start = System.nanoTime();
      if (recommender.recommend(books.subList(shelf * BOOKS, (shelf + 1) * BOOKS), 10).size()
          < 10) {
        throw new IllegalStateException("A list is short.");
      }
      nanos[shelf] = System.nanoTime() - start;
    }
    Arrays.sort(nanos);
    System.out.printf(
        "An answer takes %.2f ms (median); 99%% take at most %.2f ms.%n",
        nanos[SHELVES / 2] / 1e6, nanos[SHELVES * 99 / 100] / 1e6);
  }
}
