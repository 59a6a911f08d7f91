package dev.alsoread.transforms;

import dev.alsoread.transforms.views.NeighboursView;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One entry of a book's "readers also read" list. */
@Result.Fields({"book", "rank", "similarBook", "score", "sharedReaders"})
public final class SimilarBook extends Result {
  private final String book;
  private final int rank;
  private final String similarBook;
  private final float score;
  private final long sharedReaders;

  private SimilarBook(String book, int rank, String similarBook, float score, long sharedReaders) {
    this.book = book;
    this.rank = rank;
    this.similarBook = similarBook;
    this.score = (float) Checks.within(Float.MIN_VALUE, Float.MAX_VALUE, "score", score);
    this.sharedReaders = sharedReaders;
  }

  /** An entry with these values. The score must be finite and above 0. */
  public static SimilarBook of(
      String book, int rank, String similarBook, float score, long sharedReaders) {
    return new SimilarBook(book, rank, similarBook, score, sharedReaders);
  }

  /** A copy of a list, which outlives its view. */
  public static List<SimilarBook> listOf(NeighboursView view) {
    List<SimilarBook> list = new ArrayList<>();
    unpack(view, list::add);
    return list;
  }

  static void unpack(NeighboursView list, Consumer<SimilarBook> out) {
    String book = list.book().toString();
    for (int i = 0; i < list.size(); i++) {
      out.accept(
          of(book, i + 1, list.neighbour(i).toString(), list.score(i), list.sharedReaders(i)));
    }
  }

  /** The book whose list this is. */
  public String book() {
    return book;
  }

  /** The place in the list, from 1. */
  public int rank() {
    return rank;
  }

  /** The neighbour. */
  public String similarBook() {
    return similarBook;
  }

  /**
   * The neighbour's score by the {@link Measure}, or its chance by {@link BookPages}; larger is
   * closer.
   */
  public float score() {
    return score;
  }

  /**
   * How many users read both books; 0 for a neighbour from {@link Descriptions}, or one that is
   * tied by way of other books.
   */
  public long sharedReaders() {
    return sharedReaders;
  }

  @Override
  List<Object> fields() {
    return List.of(book, rank, similarBook, score, sharedReaders);
  }
}
