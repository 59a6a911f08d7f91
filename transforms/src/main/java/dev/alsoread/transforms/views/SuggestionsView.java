package dev.alsoread.transforms.views;

/** One user's suggestions, best first from index 0. There may be none. */
public interface SuggestionsView {
  /** The user whose list this is. */
  Text user();

  /** How many suggestions there are. */
  int size();

  /** One suggested book's id, valid until the next call. */
  Text book(int index);

  /** The book's score, as a suggestion has it. */
  float score(int index);

  /** Whether the book is here mainly because many read it. */
  boolean isPopular(int index);

  /** Whether the book is here mainly for its words in the catalogue, and not for its readers. */
  boolean isFromCatalogue(int index);

  /** Whether the book is tied to the user's only by way of other books. */
  default boolean isRelated(int index) {
    return false;
  }

  /** Whether the book is one of the user's own. */
  default boolean isAgain(int index) {
    return false;
  }

  /** The up to three books of the user's that are tied to it and gave most, largest share first. */
  TextList because(int index);
}
