package dev.alsoread.pipelines.internal.options;

import org.jspecify.annotations.Nullable;

/** How neighbours become suggestions. */
public interface SuggestionOptions extends MeasureOptions {
  @Means("The number of best neighbours over which each book spreads its point.")
  @Takes(value = "N", min = 1)
  default int neighbours() {
    return 200;
  }

  @Means("A log of (user, book) pairs never to offer.")
  @Takes("PATH")
  @Nullable String exclude();

  @Means("Offer only these books, an id on each line.")
  @Takes("FILE")
  @Nullable String candidates();
}
