package dev.alsoread.transforms;

import java.util.List;

/** One book suggested to a user, and why. */
@Result.Fields({"user", "rank", "book", "score", "source", "because"})
public final class Suggestion extends Result {
  /** Where a suggestion comes from. */
  public enum Source {
    /** A neighbour of books on the user's shelf. */
    SIMILAR,
    /** One of the most-read books, filling a short list. */
    POPULAR
  }

  private final String user;
  private final int rank;
  private final String book;
  private final float score;
  private final Source source;
  private final List<String> because;

  private Suggestion(
      String user, int rank, String book, float score, Source source, List<String> because) {
    this.user = user;
    this.rank = rank;
    this.book = book;
    this.score = score;
    this.source = source;
    this.because = List.copyOf(because);
  }

  /** A suggestion with these values. */
  public static Suggestion of(
      String user, int rank, String book, float score, Source source, List<String> because) {
    return new Suggestion(user, rank, book, score, source, because);
  }

  /** The user whose list this is. */
  public String user() {
    return user;
  }

  /** The place in the list, from 1. */
  public int rank() {
    return rank;
  }

  /** The suggested book. */
  public String book() {
    return book;
  }

  /** The points that the user's books gave this one; 0 for a popular book. */
  public float score() {
    return score;
  }

  /** Where the suggestion comes from. */
  public Source source() {
    return source;
  }

  /** The up to three books of the user's that gave most, largest share first. */
  public List<String> because() {
    return because;
  }

  @Override
  List<Object> fields() {
    return List.of(user, rank, book, score, source, because);
  }
}
