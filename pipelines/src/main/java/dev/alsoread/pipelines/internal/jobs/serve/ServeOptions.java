package dev.alsoread.pipelines.internal.jobs.serve;

import dev.alsoread.pipelines.internal.options.FitOptions;
import dev.alsoread.pipelines.internal.options.Means;
import dev.alsoread.pipelines.internal.options.PageOptions;
import dev.alsoread.pipelines.internal.options.RepeatOptions;
import dev.alsoread.pipelines.internal.options.Takes;
import dev.alsoread.pipelines.internal.options.Without;
import org.jspecify.annotations.Nullable;

/** The options of serve. Those for a fit apply when there is no saved model. */
@Without({
  "format",
  "minRows",
  "output",
  "outputTable",
  "overwrite",
  "partitionBy",
  "rejects",
  "report",
  "summary"
})
public interface ServeOptions extends FitOptions, PageOptions, RepeatOptions {
  @Override
  @Means("A log to fit on first, unless there is a --model. It is also the history.")
  @Takes("PATH")
  default String input() {
    return "";
  }

  @Means("A model that fit has saved.")
  @Takes("FOLDER")
  @Nullable String model();

  @Means(
      "A log of what users have read, for their lists. The options for an input's layout apply to"
          + " it.")
  @Takes("PATH")
  @Nullable String history();

  @Means("A log of (user, book) pairs never to offer.")
  @Takes("PATH")
  @Nullable String exclude();

  @Means("The address to listen on. 0.0.0.0 is every one.")
  @Takes("ADDRESS")
  default String host() {
    return "127.0.0.1";
  }

  @Means("The port to listen on. 0 takes a free one.")
  @Takes(value = "N", max = 65_535)
  default int port() {
    return 8080;
  }
}
