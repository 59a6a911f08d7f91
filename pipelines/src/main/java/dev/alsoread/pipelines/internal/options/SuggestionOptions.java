package dev.alsoread.pipelines.internal.options;

import org.jspecify.annotations.Nullable;

/** How neighbours become suggestions. */
public interface SuggestionOptions extends MeasureOptions, FitOptions, RuleOptions {
  @Means("A model that fit has saved, to use as --measure=auto.")
  @Takes("FOLDER")
  @Nullable String model();

  @Means("A log of (user, book) pairs never to offer.")
  @Takes("PATH")
  @Nullable String exclude();
}
