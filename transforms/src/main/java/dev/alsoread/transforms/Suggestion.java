package dev.alsoread.transforms;

import dev.alsoread.transforms.views.SuggestionsView;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One book suggested to a user, and why. */
@Result.Fields({"user", "rank", "book", "score", "source", "because"})
public final class Suggestion extends Result {
  /** Where a suggestion comes from. */
  public enum Source {
    /** A neighbour of books on the user's shelf. */
    SIMILAR,
    /** Here mainly because many read it. */
    POPULAR,
    /** Described as books on the user's shelf are. Only a {@link Model} gives these. */
    CATALOGUE,
    /** Tied to the user's books only by way of others. Only a {@link Model} gives these. */
    RELATED,
    /** One of the user's own, if repeats were asked for. */
    AGAIN;

    /** That of one entry of a list. */
    public static Source of(SuggestionsView list, int index) {
      if (list.isAgain(index)) {
        return AGAIN;
      }
      return list.isPopular(index)
          ? POPULAR
          : list.isFromCatalogue(index) ? CATALOGUE : list.isRelated(index) ? RELATED : SIMILAR;
    }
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

  /** A copy of a list, which outlives its view. */
  public static List<Suggestion> listOf(SuggestionsView view) {
    List<Suggestion> list = new ArrayList<>();
    unpack(view, list::add);
    return list;
  }

  static void unpack(SuggestionsView list, Consumer<Suggestion> out) {
    String user = list.user().toString();
    for (int i = 0; i < list.size(); i++) {
      Source source = Source.of(list, i);
      out.accept(
          of(
              user,
              i + 1,
              list.book(i).toString(),
              list.score(i),
              source,
              list.because(i).strings()));
    }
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

  /**
   * The points that the user's books gave this one; 0 for a popular book. From a {@link Model}, its
   * chance among the user's candidates.
   */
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
