package dev.alsoread.pipelines.internal.options;

/** The options of join. */
public interface JoinOptions extends KeyOptions, SizeOptions {
  @Means("Which rows to keep.")
  @Takes("inner|left|right|full|semi|anti")
  default String join() {
    return "inner";
  }
}
