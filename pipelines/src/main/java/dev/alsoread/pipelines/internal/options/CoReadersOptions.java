package dev.alsoread.pipelines.internal.options;

import org.jspecify.annotations.Nullable;

/** The options of co-readers. */
public interface CoReadersOptions extends BlockOptions, SizeOptions, UserListOptions {
  @Means("Keep only the first N of each list. The counts stay the full ones.")
  @Takes("N")
  @Nullable Integer maxListed();

  @Means("Leave the user's own books out of other_books.")
  boolean unreadOnly();

  @Means("Write rows only for these books, an id on each line. The whole log still counts.")
  @Takes("FILE")
  @Nullable String books();
}
