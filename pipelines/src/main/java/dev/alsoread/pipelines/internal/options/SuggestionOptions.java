package dev.alsoread.pipelines.internal.options;

import org.jspecify.annotations.Nullable;

/** How neighbours become suggestions. */
public interface SuggestionOptions extends ModelOptions, RepeatOptions {

  @Means("A log of (user, book) pairs never to offer.")
  @Takes("PATH")
  @Nullable String exclude();
}
