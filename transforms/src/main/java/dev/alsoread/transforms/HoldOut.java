package dev.alsoread.transforms;

import dev.alsoread.transforms.internal.shelves.Events;
import dev.alsoread.transforms.internal.shelves.ShelfBatch;
import dev.alsoread.transforms.internal.splits.Rule;
import dev.alsoread.transforms.internal.splits.TimeCut;
import dev.alsoread.transforms.steps.Sides;
import dev.alsoread.transforms.steps.Step;
import java.util.List;
import java.util.function.Function;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Splits a log into readings to learn from and readings to test on, for {@link Evaluate}.
 *
 * <pre>{@code
 * HoldOut.Split split = shelves.apply(HoldOut.latest(0.2));
 * }</pre>
 *
 * <p>An uncounted reading that falls on the test's side is dropped: to bar its book would be to
 * know the future.
 */
public final class HoldOut extends PTransform<Shelves, HoldOut.Split> {
  private final double share;
  private final @Nullable Integer seed;

  private HoldOut(double share, @Nullable Integer seed) {
    this.share = Checks.within(0.001, 0.999, "share", share);
    this.seed = seed;
  }

  /**
   * Holds out this share of the readings, the latest. A repeated reading has its earliest time, and
   * readings of one moment stay together, which can make the share larger. A counted reading with
   * no time fails the pipeline.
   */
  public static HoldOut latest(double share) {
    return new HoldOut(share, null);
  }

  /**
   * Holds out about this share of the readings, by a hash of the seed, the user and the book. That
   * flatters a model, which then learns from what came later than its test.
   */
  public static HoldOut atRandom(double share, int seed) {
    return new HoldOut(share, seed);
  }

  @Override
  public Split expand(Shelves shelves) {
    PCollection<ShelfBatch> all = shelves.batches();
    Function<Boolean, Step<ShelfBatch, ShelfBatch>> side;
    if (seed == null) {
      TimeCut cut = TimeCut.of(all, share);
      side = isTest -> cut.inform(keeping(isTest, sides -> Rule.from(cut.time(sides))));
    } else {
      int salt = seed;
      side = isTest -> keeping(isTest, sides -> Rule.hashed(share, salt));
    }
    return new Split(
        new Shelves(all.apply("KeepTraining", side.apply(false)), shelves.sizing()),
        new Shelves(all.apply("KeepTest", side.apply(true)), shelves.sizing()));
  }

  private static Step<ShelfBatch, ShelfBatch> keeping(
      boolean isTest, SerializableFunction<Sides, Rule> ruleOf) {
    return Step.of(
        ShelfBatch.CODER,
        (sides, out) -> {
          Rule rule = ruleOf.apply(sides);
          return batch -> {
            Events.Test isHeldOut = rule.heldOutOf(batch);
            out.accept(
                batch.select(
                    (user, event) ->
                        isHeldOut.passes(user, event)
                            ? isTest && batch.events().isCounted(event)
                            : !isTest));
          };
        });
  }

  /** The two parts of a log. */
  public static final class Split extends Packed {
    private final Shelves training;
    private final Shelves test;

    private Split(Shelves training, Shelves test) {
      super(List.of(training.batches(), test.batches()));
      this.training = training;
      this.test = test;
    }

    /** The readings to learn from. */
    public Shelves training() {
      return training;
    }

    /** The readings that were held out. */
    public Shelves test() {
      return test;
    }
  }
}
