package dev.alsoread.transforms.rules;

/**
 * What one {@link Rule} took from the catalogue. Books and values are numbered from 0, and equal
 * values have one number. A book that the catalogue lacks has no value.
 */
public interface BookValues {
  /** The number of books. */
  int books();

  /** The number of distinct values. */
  int values();

  /** How many values a book has. */
  int count(int book);

  /** One of a book's values, in the order that the rule gave them. */
  int value(int book, int index);

  /** A value as the rule gave it. */
  String text(int value);

  /** The editions of the book's work, itself included, from the most read. */
  int[] editionsOf(int book);
}
