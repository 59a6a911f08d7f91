package dev.alsoread.pipelines.internal.options;

import org.jspecify.annotations.Nullable;

/** How an input is read as a log of readings. */
@HelpSection(HelpSection.Topic.INPUT)
public interface LogOptions extends InputOptions {
  @Means(
      "The user's column, by name or number from 1, or several, such as a customer and a day for"
          + " baskets. Without it, by a usual name, or column 1.")
  @Takes("COLUMNS")
  @Nullable String userColumn();

  @Means("Forget these users, an id on each line: the result is that of a log without their rows.")
  @Takes("FILE")
  @Nullable String withoutUsers();

  @Means("The book's column. Without it, by a usual name, or column 2.")
  @Takes("COLUMN")
  @Nullable String bookColumn();

  @Means(
      "The column of the order. Its rows take an empty user, time or --where cell from its first,"
          + " and one with no user is a guest's. Auto finds it by a usual name, unless this is"
          + " empty.")
  @Takes(value = "COLUMN", mayBeEmpty = true)
  @Nullable String orderColumn();

  @Means(
      "The column of the quantity. A book whose quantities for a user add up to 0 or less was"
          + " returned. Auto finds it by a usual name, unless this is empty.")
  @Takes(value = "COLUMN", mayBeEmpty = true)
  @Nullable String quantityColumn();

  @Means(
      "Read lines of a user and then their books, parted by --delimiter or by tabs, commas and"
          + " spaces.")
  boolean shelfPerLine();

  @Means("Read lines of books with no user. Each line is a basket, named by its line number.")
  boolean basketPerLine();

  @Means("Leave users with more books than this out of all counts.")
  @Takes(value = "N", min = 1)
  @Nullable Integer maxShelf();

  @Means(
      "Which spellings are one user. By auto, 7 and 7.0 are; as numbers, 007 too; as text, no two.")
  @Takes("auto|text|number|isbn")
  default String userIds() {
    return "auto";
  }

  @Means("Which spellings are one book. An ISBN in any form is written as its 13 digits.")
  @Takes("auto|text|number|isbn")
  default String bookIds() {
    return "auto";
  }
}
