package dev.alsoread.pipelines.internal.jobs.similar;

import dev.alsoread.pipelines.internal.options.Means;
import dev.alsoread.pipelines.internal.options.ModelOptions;
import dev.alsoread.pipelines.internal.options.NestOptions;
import dev.alsoread.pipelines.internal.options.PageOptions;
import dev.alsoread.pipelines.internal.options.Takes;

/** The options of similar-books. */
public interface SimilarBooksOptions extends ModelOptions, PageOptions, NestOptions {
  @Override
  @Means(
      "A file, a pattern or a folder of delimited text, JSON, Parquet or .xlsx; a Delta Lake or"
          + " Iceberg table; or a JDBC URL. Required, unless there is a --model.")
  @Takes("PATH")
  default String input() {
    return "";
  }

  @Means("List what is bought in the same order, in place of what is read next.")
  boolean together();
}
