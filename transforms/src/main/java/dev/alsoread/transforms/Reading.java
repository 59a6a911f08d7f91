package dev.alsoread.transforms;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * That a user read a book.
 *
 * @param user the user's id
 * @param book the book's id
 * @param time when: seconds since 1970, or any other number that grows with time
 * @param kind what kind of event it was, such as a view or a purchase
 */
public record Reading(String user, String book, @Nullable Double time, @Nullable String kind)
    implements Serializable {

  /** A reading with no time and no kind. */
  public static Reading of(String user, String book) {
    return new Reading(user, book, null, null);
  }
}
