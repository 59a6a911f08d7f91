package dev.alsoread.transforms.views;

/** One user's suggestions, best first from index 0. There may be none. */
public interface SuggestionsView {
  /** The user whose list this is. */
  Text user();

  /** How many suggestions there are. */
  int size();

  /** One suggested book's id, valid until the next call. */
  Text book(int index);

  /** The points that the user's books gave this one; 0 for a popular book. */
  float score(int index);

  /** Whether the book is one of the most read, and only fills a short list. */
  boolean isPopular(int index);

  /** The up to three books of the user's that gave most, largest share first. */
  TextList because(int index);
}
