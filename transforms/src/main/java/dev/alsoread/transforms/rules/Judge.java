package dev.alsoread.transforms.rules;

import org.jspecify.annotations.Nullable;

/**
 * Applies a {@link Rule} to one list after another. Books are those of its {@link BookValues}. By
 * default it lets everything pass.
 */
public interface Judge {
  /** Starts on the list of a user who has these books, or else on that of a page or a cart. */
  default void start(int[] had, boolean isPage) {}

  /** The books of which one is shown in an entry's place, or null to leave the entry as it is. */
  default int @Nullable [] standIns(int entry) {
    return null;
  }

  /** Whether the book may be in this list, whatever else is. */
  default boolean mayShow(int book) {
    return true;
  }

  /** Whether the book may follow those that the list has so far. */
  default boolean hasRoom(int book) {
    return true;
  }

  /** Notes that the book is in the list. */
  default void add(int book) {}

  /** Empties the list. It may be filled several times after one start. */
  default void clear() {}
}
