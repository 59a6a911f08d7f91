package dev.alsoread.pipelines.internal.options;

import org.jspecify.annotations.Nullable;

/** How the lookup describes books. */
public interface DescribeOptions extends LookupOptions {
  @Means("The lookup's columns whose words relate books, even those that nobody has read.")
  @Takes("COLUMNS")
  @Nullable String describeBy();

  @Means(
      "The characters between the values in a cell of --describeBy. A title is parted into words.")
  @Takes("TEXT")
  default String wordsAt() {
    return ";|";
  }
}
