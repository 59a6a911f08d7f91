package dev.alsoread.transforms;

import dev.alsoread.transforms.internal.beam.flow.BatchCoder;
import dev.alsoread.transforms.internal.beam.flow.Side;
import dev.alsoread.transforms.internal.beam.flow.TimeCut;
import dev.alsoread.transforms.internal.beam.flow.Windows;
import dev.alsoread.transforms.internal.engine.shelves.KindRoles;
import dev.alsoread.transforms.internal.engine.shelves.LogProfile;
import dev.alsoread.transforms.internal.engine.shelves.ShelfBatch;
import dev.alsoread.transforms.internal.engine.shelves.SplitRule;
import dev.alsoread.transforms.steps.Sides;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.Repeats;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;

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
  private final Way way;
  private final double share;
  private final int seed;
  private final KindRoles roles;
  private final int maxShelf;
  private final boolean isByOrder;

  /** Which readings are held out. */
  public enum Way {
    /** The log's latest. */
    TIME,
    /** Each user's last. */
    LAST,
    /** Some, by a hash. */
    RANDOM
  }

  private HoldOut(
      Way way, double share, int seed, KindRoles roles, int maxShelf, boolean isByOrder) {
    this.maxShelf = maxShelf;
    this.isByOrder = isByOrder;
    this.way = way;
    this.share = Checks.within(0.001, 0.999, "share", share);
    this.seed = seed;
    this.roles = roles;
  }

  /**
   * Holds out this share of the readings, the latest. A repeated reading has its earliest time, and
   * readings of one moment stay together, which can make the share larger. A counted reading with
   * no time fails the pipeline.
   */
  public static HoldOut latest(double share) {
    return new HoldOut(Way.TIME, share, 0, KindRoles.NONE, Integer.MAX_VALUE, false);
  }

  /** Holds out each user's last reading; of equally late ones, the last by id. */
  public static HoldOut last() {
    return new HoldOut(Way.LAST, 0.5, 0, KindRoles.NONE, Integer.MAX_VALUE, false);
  }

  /**
   * Holds out about this share of the readings, by a hash of the seed, the user and the book. That
   * flatters a model, which then learns from what came later than its test.
   */
  public static HoldOut atRandom(double share, int seed) {
    return new HoldOut(Way.RANDOM, share, seed, KindRoles.NONE, Integer.MAX_VALUE, false);
  }

  /**
   * Tests only the target kinds. The others are learnt from, unless they are later than the split.
   */
  public HoldOut withKinds(Kinds kinds) {
    return new HoldOut(way, share, seed, kinds.roles(), maxShelf, isByOrder);
  }

  /**
   * Leaves users with more books than this out of both parts, so that a crawler cannot move the
   * split.
   */
  public HoldOut withMaxShelf(int maxShelf) {
    return new HoldOut(way, share, seed, roles, Checks.atLeast(1, "maxShelf", maxShelf), isByOrder);
  }

  /**
   * Holds out whole orders, in which a repeat is a test reading too. It is for {@link Repeats} and
   * for carts.
   */
  public HoldOut withRepeats() {
    return new HoldOut(way, share, seed, roles, maxShelf, true);
  }

  @Override
  public Split expand(Shelves shelves) {
    Windows.requireOneBatch("HoldOut", shelves);
    Shelves.Editions editions = shelves.editions();
    Shelves read = editions == null ? shelves : editions.shelves();
    Shelves counted = read.with(read.batchesUpTo(maxShelf));
    TimeCut cut =
        way == Way.TIME
            ? TimeCut.of(counted.batches(), share, true, isByOrder)
            : new TimeCut(share, List.of());
    Split split =
        split(
            counted,
            roles,
            isByOrder,
            cut::inform,
            sides -> rule(way, isByOrder, () -> cut.time(sides), share, seed, roles));
    return editions == null
        ? split
        : new Split(split.training.apply(editions.counting()), split.test);
  }

  /**
   * The transform for a fit, which goes by the log's profile. That tells whether there are times,
   * and about where to cut them.
   */
  static PTransform<Shelves, Split> byProfile(
      Side<LogProfile> log, KindRoles roles, SerializableFunction<LogProfile, SplitRule> rule) {
    return new Composite<>(
        "HoldOut",
        List.of(),
        shelves ->
            split(
                shelves,
                roles,
                false,
                step -> Side.inform(step, log),
                sides -> rule.apply(log.only(sides))));
  }

  static SplitRule rule(
      Way way, boolean isByOrder, DoubleSupplier time, double share, long seed, KindRoles roles) {
    return switch (way) {
      case TIME -> SplitRule.from(time.getAsDouble());
      case LAST -> isByOrder ? SplitRule.lastOrder(roles) : SplitRule.last(roles);
      case RANDOM ->
          isByOrder ? SplitRule.hashedOrders(share, seed) : SplitRule.hashed(share, seed, roles);
    };
  }

  private static Split split(
      Shelves shelves,
      KindRoles roles,
      boolean hasRepeats,
      UnaryOperator<Step<ShelfBatch, ShelfBatch>> inform,
      SerializableFunction<Sides, SplitRule> ruleOf) {
    Function<Boolean, Shelves> part =
        isTest ->
            shelves.with(
                shelves
                    .batches()
                    .apply(
                        isTest ? "KeepTest" : "KeepTraining",
                        inform.apply(
                            Step.of(
                                BatchCoder.of(ShelfBatch.class),
                                (sides, out) -> {
                                  SplitRule rule = ruleOf.apply(sides);
                                  return batch ->
                                      out.accept(
                                          isTest
                                              ? rule.test(batch, roles, hasRepeats)
                                              : rule.training(batch));
                                }))));
    return new Split(part.apply(false), part.apply(true));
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
