package dev.alsoread.pipelines.internal.jobs.recommend;

import dev.alsoread.pipelines.internal.options.Means;
import dev.alsoread.pipelines.internal.options.NestOptions;
import dev.alsoread.pipelines.internal.options.SuggestionOptions;
import dev.alsoread.pipelines.internal.options.Takes;
import dev.alsoread.pipelines.internal.options.UserListOptions;
import org.jspecify.annotations.Nullable;

/** The options of recommend. */
public interface RecommendOptions extends SuggestionOptions, UserListOptions, NestOptions {
  @Means("A saved similar-books result to use, best made with --top=200.")
  @Takes("PATH")
  @Nullable String similar();

  @Means("A log of what was read before. Lists come from both, and are only for the input's users.")
  @Takes("PATH")
  @Nullable String history();
}
