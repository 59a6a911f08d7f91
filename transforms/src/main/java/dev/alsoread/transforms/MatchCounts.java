package dev.alsoread.transforms;

import dev.alsoread.transforms.steps.Intake;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.MatchView;
import java.io.Serializable;

/**
 * How many rows of each side of a join have a key that the other side has too.
 *
 * @param leftMatched the left rows that do
 * @param leftUnmatched the left rows that do not
 * @param rightMatched the right rows that do
 * @param rightUnmatched the right rows that do not
 */
public record MatchCounts(
    long leftMatched, long leftUnmatched, long rightMatched, long rightUnmatched)
    implements Serializable {

  /** The step that emits the counts of each bundle of matches, for {@link #sum}. */
  public static Step<MatchView, MatchCounts> counting() {
    return Step.of(
        ResultCoder.of(MatchCounts.class),
        (sides, out) -> {
          long[] counts = new long[4];
          return Intake.of(
              match -> {
                int unmatched = match.isMatched() ? 0 : 1;
                counts[unmatched] += match.left().ownedCount();
                counts[2 + unmatched] += match.right().ownedCount();
              },
              () -> out.accept(new MatchCounts(counts[0], counts[1], counts[2], counts[3])));
        });
  }

  /** The counts of a whole join, from those of its parts. */
  public static MatchCounts sum(Iterable<MatchCounts> parts) {
    MatchCounts sum = new MatchCounts(0, 0, 0, 0);
    for (MatchCounts part : parts) {
      sum =
          new MatchCounts(
              sum.leftMatched + part.leftMatched,
              sum.leftUnmatched + part.leftUnmatched,
              sum.rightMatched + part.rightMatched,
              sum.rightUnmatched + part.rightUnmatched);
    }
    return sum;
  }

  /** The share of the left rows that matched; 1 if there are none. */
  public double rate() {
    return leftUnmatched == 0 ? 1 : (double) leftMatched / (leftMatched + leftUnmatched);
  }
}
