package dev.alsoread.pipelines.internal.options;

/** The options of similar-books. */
public interface SimilarBooksOptions extends MeasureOptions, DescribeOptions {}
