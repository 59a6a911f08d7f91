package dev.alsoread.transforms.internal.engine.advise;

import dev.alsoread.transforms.views.Repeats;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What is asked of a list. Books are the {@link Adviser}'s codes.
 *
 * @param repeats only a user's list goes by it
 * @param excluded no edition of these is in the list
 * @param among if there are any, these are the candidates, whatever ties they have
 */
public record Request(
    int top, IntPredicate mayOffer, Repeats repeats, int[] excluded, int @Nullable [] among) {
  public Request(int top, IntPredicate mayOffer, Repeats repeats) {
    this(top, mayOffer, repeats, new int[0], null);
  }

  public Request excluding(int[] more) {
    return more.length == 0
        ? this
        : new Request(
            top,
            mayOffer,
            repeats,
            IntStream.concat(Arrays.stream(excluded), Arrays.stream(more)).toArray(),
            among);
  }
}
