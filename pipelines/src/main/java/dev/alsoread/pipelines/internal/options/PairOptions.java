package dev.alsoread.pipelines.internal.options;

import org.jspecify.annotations.Nullable;

/** For pipelines that list pairs of books. */
public interface PairOptions extends BlockOptions {
  @Means(
      "Leave out pairs with fewer shared readers, and for auto, popular books with fewer. Without"
          + " it, 2 for auto and in similar-books, and 1 elsewhere.")
  @Takes(value = "N", min = 1)
  @Nullable Integer minShared();
}
