package dev.alsoread.transforms.views;

/** A user and their books. */
public interface ShelfView {
  /** The user's id. */
  Text user();

  /** The user's distinct books, by id. */
  TextList books();
}
