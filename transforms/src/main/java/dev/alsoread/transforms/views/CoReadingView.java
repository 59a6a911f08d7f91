package dev.alsoread.transforms.views;

/** One reading's co-readers and their other books. A list is made only when it is asked for. */
public interface CoReadingView {
  /** The reading's user. */
  Text user();

  /** The reading's book. */
  Text book();

  /** How many other readers the book has, listed or not. */
  long coReaderCount();

  /** The book's other readers, by id. */
  TextList coReaders();

  /** How many other books the co-readers have, listed or not. */
  long otherBookCount();

  /** The co-readers' other books, by how many of them have each, then by id. */
  TextList otherBooks();

  /** Where lists are complete, the bytes of both with a separator an id, without making them. */
  long listBytes();
}
