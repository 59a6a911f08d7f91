package dev.alsoread.transforms.internal.beam.flow;

import dev.alsoread.transforms.internal.engine.shelves.Events;
import dev.alsoread.transforms.internal.engine.shelves.ShelfBatch;
import dev.alsoread.transforms.internal.engine.shelves.SplitRule;
import dev.alsoread.transforms.steps.Intake;
import dev.alsoread.transforms.steps.Sides;
import dev.alsoread.transforms.steps.Step;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.beam.sdk.values.PCollection;

/**
 * The time of the reading that completes the latest share of a log. It is found exactly, with no
 * sort, by counting 16 bits of it in each of four passes.
 */
public record TimeCut(double share, List<Side<Digits>> passes) implements Serializable {
  private static final int DIGIT_BITS = 16;

  /** The counts of one pass, for the digits that occur. */
  public record Digits(int[] digits, long[] counts) implements Serializable {}

  /**
   * A counted reading with no time is refused if it {@code needsAll}, and is otherwise passed over.
   * Unless it {@code hasRepeats}, a repeated reading has only its earliest time.
   */
  public static TimeCut of(
      PCollection<ShelfBatch> shelves, double share, boolean needsAll, boolean hasRepeats) {
    List<Side<Digits>> passes = new ArrayList<>();
    while (passes.size() < Long.SIZE / DIGIT_BITS) {
      TimeCut known = new TimeCut(share, List.copyOf(passes));
      Step<ShelfBatch, Digits> count =
          Step.of(
              BatchCoder.of(Digits.class),
              (sides, out) ->
                  countDigits(known.prefix(sides), known.passes.size(), needsAll, hasRepeats, out));
      passes.add(
          Side.of(
              "Times" + passes.size(),
              shelves.apply("CountTimes" + passes.size(), known.inform(count))));
    }
    return new TimeCut(share, List.copyOf(passes));
  }

  /** The same step, able to call {@link #time}. */
  public <I, O> Step<I, O> inform(Step<I, O> step) {
    for (Side<Digits> pass : passes) {
      step = step.withSideInput(pass.view());
    }
    return step;
  }

  public double time(Sides sides) {
    long bits = prefix(sides);
    return Double.longBitsToDouble(bits < 0 ? bits & Long.MAX_VALUE : ~bits);
  }

  /** Bits whose unsigned order is that of the times. */
  private static long bitsOf(double time) {
    long bits = Double.doubleToLongBits(SplitRule.checked(time));
    return bits < 0 ? ~bits : bits | Long.MIN_VALUE;
  }

  private static Intake<ShelfBatch> countDigits(
      long prefix, int pass, boolean needsAll, boolean hasRepeats, Consumer<Digits> out) {
    long[] counts = new long[1 << DIGIT_BITS];
    int shift = Long.SIZE - DIGIT_BITS * (pass + 1);
    Events.Occurrences count =
        (time, order) -> {
          if (needsAll || !Double.isNaN(time)) {
            long leading = bitsOf(time) >>> shift;
            counts[(char) leading] += leading >>> DIGIT_BITS == prefix ? 1 : 0;
          }
        };
    return Intake.of(
        batch -> {
          Events events = batch.events();
          for (int event = 0; event < events.books().values().length; event++) {
            if (events.isCounted(event)) {
              count.add(events.time(event), 0);
              if (hasRepeats) {
                events.forEachRepeat(event, count);
              }
            }
          }
        },
        () -> {
          int[] digits =
              IntStream.range(0, counts.length).filter(digit -> counts[digit] > 0).toArray();
          out.accept(
              new Digits(
                  digits, Arrays.stream(digits).mapToLong(digit -> counts[digit]).toArray()));
        });
  }

  /** The leading bits of the cut that the passes have settled. */
  private long prefix(Sides sides) {
    long prefix = 0;
    long wanted = -1; // How many readings with those bits are still to hold out.
    for (Side<Digits> pass : passes) {
      long[] counts = new long[1 << DIGIT_BITS];
      for (Digits part : pass.all(sides)) {
        for (int i = 0; i < part.digits.length; i++) {
          counts[part.digits[i]] += part.counts[i];
        }
      }
      if (wanted < 0) {
        wanted = Math.max(1, Math.round(share * Arrays.stream(counts).sum()));
      }
      int digit = counts.length - 1;
      while (digit > 0 && counts[digit] < wanted) {
        wanted -= counts[digit--];
      }
      prefix = prefix << DIGIT_BITS | digit;
    }
    return prefix;
  }
}
