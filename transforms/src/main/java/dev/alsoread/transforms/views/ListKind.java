package dev.alsoread.transforms.views;

/** What a list is for. A model has weights for each kind that it can make. */
public enum ListKind {
  /** A user's suggestions, of books that they do not have. */
  USERS,
  /** What is read after a book, for its page. */
  PAGES,
  /** What an order still lacks, given the books that it has. */
  CARTS,
  /** A user's suggestions, among which their own books may be. */
  REPEATS
}
