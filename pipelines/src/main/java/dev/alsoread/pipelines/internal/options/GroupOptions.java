package dev.alsoread.pipelines.internal.options;

import org.jspecify.annotations.Nullable;

/** For pipelines that can make a list for each value of a column. */
public interface GroupOptions extends LogOptions {
  @Means("Make a list for each value of this column of the log, or else of the lookup.")
  @Takes("COLUMN")
  @Nullable String per();
}
