package dev.alsoread.pipelines.internal.options;

import org.jspecify.annotations.Nullable;

/** How an input is read as a log of readings. */
public interface LogOptions extends InputOptions {
  @Means("The user's column, by name or number from 1. Without it, by a usual name, or column 1.")
  @Takes("COLUMN")
  @Nullable String userColumn();

  @Means("The book's column. Without it, by a usual name, or column 2.")
  @Takes("COLUMN")
  @Nullable String bookColumn();

  @Means(
      "Read lines of a user and then their books, parted by --delimiter or by tabs, commas and"
          + " spaces.")
  boolean shelfPerLine();
}
