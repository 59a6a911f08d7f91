package dev.alsoread.pipelines.internal.options;

/** For pipelines that make or score a user's list. */
public interface RepeatOptions extends OwningOptions {
  @Means("Whether a user's own books may be offered: not at all, beside new ones, or alone.")
  @Takes("never|mixed|only")
  default String repeats() {
    return "never";
  }
}
