package dev.alsoread.pipelines.internal.options;

import org.jspecify.annotations.Nullable;

/** The options of similar-books. */
@Heading(Heading.Topic.RULES)
public interface SimilarBooksOptions
    extends MeasureOptions, DescribeOptions, RuleOptions, NestOptions {
  @Means("Show only books with the page's own value in this column, such as its language.")
  @Takes("COLUMN")
  @Nullable String sameAs();
}
