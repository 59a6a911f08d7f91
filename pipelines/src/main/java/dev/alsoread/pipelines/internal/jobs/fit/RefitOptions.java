package dev.alsoread.pipelines.internal.jobs.fit;

import dev.alsoread.pipelines.internal.options.FitOptions;
import dev.alsoread.pipelines.internal.options.Means;
import dev.alsoread.pipelines.internal.options.Takes;
import org.jspecify.annotations.Nullable;

/** The options that only fit has. */
public interface RefitOptions extends FitOptions {
  @Means("An earlier model, whose weights and settings are kept. Only the lists are made anew.")
  @Takes("FOLDER")
  @Nullable String model();
}
