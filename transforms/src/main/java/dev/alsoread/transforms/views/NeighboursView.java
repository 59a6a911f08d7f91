package dev.alsoread.transforms.views;

/** One book's "readers also read" list, best first from index 0. It may be empty. */
public interface NeighboursView {
  /** The book whose list this is. */
  Text book();

  /** How many neighbours there are. */
  int size();

  /** One neighbour's id, valid until the next call. */
  Text neighbour(int index);

  /** The neighbour's score; larger is closer. */
  float score(int index);

  /** How many users read both books; 0 for a neighbour from the catalogue. */
  int sharedReaders(int index);
}
