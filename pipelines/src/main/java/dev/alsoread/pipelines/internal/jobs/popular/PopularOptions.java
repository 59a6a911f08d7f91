package dev.alsoread.pipelines.internal.jobs.popular;

import dev.alsoread.pipelines.internal.options.GroupOptions;
import dev.alsoread.pipelines.internal.options.HalfLifeOptions;
import dev.alsoread.pipelines.internal.options.Means;
import dev.alsoread.pipelines.internal.options.RuleOptions;
import dev.alsoread.pipelines.internal.options.Takes;

/** The options of popular. */
public interface PopularOptions extends HalfLifeOptions, RuleOptions, GroupOptions {
  @Means("The number of rows.")
  @Takes(value = "N", min = 1)
  default int top() {
    return 10;
  }

  @Means("Leave out books with fewer readers.")
  @Takes(value = "N", min = 1)
  default int minShared() {
    return 2;
  }
}
