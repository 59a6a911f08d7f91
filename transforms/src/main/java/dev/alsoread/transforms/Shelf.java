package dev.alsoread.transforms;

import dev.alsoread.transforms.views.ShelfView;
import java.util.List;

/** A user and the books that they read. */
@Result.Fields({"user", "books"})
public final class Shelf extends Result {
  private final String user;
  private final List<String> books;

  private Shelf(String user, List<String> books) {
    this.user = user;
    this.books = List.copyOf(books);
  }

  /** A shelf with these values. */
  public static Shelf of(String user, List<String> books) {
    return new Shelf(user, books);
  }

  static Shelf of(ShelfView view) {
    return of(view.user().toString(), view.books().strings());
  }

  /** The user's id. */
  public String user() {
    return user;
  }

  /** The user's distinct books, by id. */
  public List<String> books() {
    return books;
  }

  @Override
  List<Object> fields() {
    return List.of(user, books);
  }
}
