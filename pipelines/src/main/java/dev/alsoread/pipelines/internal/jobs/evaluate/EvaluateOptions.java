package dev.alsoread.pipelines.internal.jobs.evaluate;

import dev.alsoread.pipelines.internal.options.HalfLifeOptions;
import dev.alsoread.pipelines.internal.options.Means;
import dev.alsoread.pipelines.internal.options.SuggestionOptions;
import dev.alsoread.pipelines.internal.options.Takes;
import org.jspecify.annotations.Nullable;

/** The options of evaluate. */
public interface EvaluateOptions extends SuggestionOptions, HalfLifeOptions {
  @Means(
      "Which lists to score. On pages, each test reading is sought on the page of the book that its"
          + " user read just before. For carts, one book of each test order is hidden.")
  @Takes("users|pages|carts")
  default String lists() {
    return "users";
  }

  @Means("Show only one book of each cart, which scores similar-books --together.")
  boolean together();

  @Means("The readings to test on. Without it, some of the input's are held out.")
  @Takes("PATH")
  @Nullable String test();

  @Means("The share of the readings to hold out.")
  @Takes(value = "SHARE", min = 0.001, max = 0.999)
  default double holdout() {
    return 0.2;
  }

  @Means("Changes which readings the hash holds out.")
  @Takes(value = "N", min = Integer.MIN_VALUE)
  default int seed() {
    return 0;
  }
}
