package dev.alsoread.transforms.internal.engine.advise;

import dev.alsoread.transforms.views.Repeats;
import java.util.function.IntPredicate;

/**
 * What is asked of a list.
 *
 * @param mayOffer the test of a book's code
 * @param repeats only a user's list goes by it
 */
public record Request(int top, IntPredicate mayOffer, Repeats repeats) {
  public Request(int top, IntPredicate mayOffer) {
    this(top, mayOffer, Repeats.NEVER);
  }
}
