package dev.alsoread.transforms.steps;

import java.util.function.Consumer;

/**
 * Takes the elements of one bundle and window, and is then told that they have ended.
 *
 * @param <T> the type of the elements
 */
@FunctionalInterface
public interface Intake<T> extends Consumer<T> {

  /** Emits whatever was held back. Not called when the bundle fails. */
  default void finish() {}

  /** An intake of these two parts. */
  static <T> Intake<T> of(Consumer<T> accept, Runnable finish) {
    return new Intake<>() {
      @Override
      public void accept(T element) {
        accept.accept(element);
      }

      @Override
      public void finish() {
        finish.run();
      }
    };
  }
}
