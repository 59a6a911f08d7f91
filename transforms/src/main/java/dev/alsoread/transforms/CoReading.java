package dev.alsoread.transforms;

import java.util.List;

/** For one reading, the book's other readers and what else they read. */
@Result.Fields({"user", "book", "coReaderCount", "coReaders", "otherBookCount", "otherBooks"})
public final class CoReading extends Result {
  private final String user;
  private final String book;
  private final long coReaderCount;
  private final List<String> coReaders;
  private final long otherBookCount;
  private final List<String> otherBooks;

  private CoReading(
      String user,
      String book,
      long coReaderCount,
      List<String> coReaders,
      long otherBookCount,
      List<String> otherBooks) {
    this.user = user;
    this.book = book;
    this.coReaderCount = coReaderCount;
    this.coReaders = List.copyOf(coReaders);
    this.otherBookCount = otherBookCount;
    this.otherBooks = List.copyOf(otherBooks);
  }

  /** A co-reading with these values. */
  public static CoReading of(
      String user,
      String book,
      long coReaderCount,
      List<String> coReaders,
      long otherBookCount,
      List<String> otherBooks) {
    return new CoReading(user, book, coReaderCount, coReaders, otherBookCount, otherBooks);
  }

  /** The reading's user. */
  public String user() {
    return user;
  }

  /** The reading's book. */
  public String book() {
    return book;
  }

  /** How many other readers the book has, listed or not. */
  public long coReaderCount() {
    return coReaderCount;
  }

  /** The book's other readers, by id. */
  public List<String> coReaders() {
    return coReaders;
  }

  /** How many other books the co-readers have, listed or not. */
  public long otherBookCount() {
    return otherBookCount;
  }

  /** The co-readers' other books, by how many of them have each, then by id. */
  public List<String> otherBooks() {
    return otherBooks;
  }

  @Override
  List<Object> fields() {
    return List.of(user, book, coReaderCount, coReaders, otherBookCount, otherBooks);
  }
}
