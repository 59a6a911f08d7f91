package dev.alsoread.transforms.views;

/** A book, one of its readers, and that reader's shelf. */
public interface ReaderView extends ShelfView {
  /** The book's id. */
  Text book();

  /** The bytes of the shelf's ids with a separator each, found without listing them. */
  long listBytes();
}
