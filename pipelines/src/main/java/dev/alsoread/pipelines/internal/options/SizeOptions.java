package dev.alsoread.pipelines.internal.options;

import org.jspecify.annotations.Nullable;

/** For pipelines whose result can be far larger than their input. */
public interface SizeOptions extends InputOptions {
  @Means(
      "Refuse a larger result, or in a join, a key with a larger one: 500m, 20g. Without it 2g, or"
          + " no limit with --maxListed.")
  @Takes("SIZE")
  @Nullable String maxOutputSize();
}
