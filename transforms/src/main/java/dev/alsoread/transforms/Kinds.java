package dev.alsoread.transforms;

import dev.alsoread.transforms.internal.beam.flow.BatchCoder;
import dev.alsoread.transforms.internal.beam.flow.Side;
import dev.alsoread.transforms.internal.beam.flow.Windows;
import dev.alsoread.transforms.internal.beam.signals.Profiles;
import dev.alsoread.transforms.internal.engine.shelves.KindRoles;
import dev.alsoread.transforms.internal.engine.shelves.ShelfBatch;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.Repeats;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import org.apache.beam.sdk.transforms.PTransform;

/**
 * What the kinds of event in a log mean. A log may have up to 10, such as views and purchases, or
 * the values of a rating.
 *
 * <pre>{@code
 * Kinds kinds = Kinds.targets(List.of("buy")).offerAgain(List.of("view", "cart"));
 * }</pre>
 */
public final class Kinds {
  private final KindRoles roles;

  private Kinds(KindRoles roles) {
    this.roles = roles;
  }

  /**
   * These kinds are predicted and tested, and the others are evidence. With none, all are targets.
   */
  public static Kinds targets(Collection<String> kinds) {
    return new Kinds(new KindRoles(List.copyOf(new TreeSet<>(kinds)), List.of()));
  }

  /**
   * These kinds do not make a book the user's own, so it may be suggested. Every other kind does. A
   * target is refused; see {@link Repeats}.
   */
  public Kinds offerAgain(Collection<String> kinds) {
    if (kinds.stream().anyMatch(roles.targets()::contains)) {
      throw new IllegalArgumentException(
          "offerAgain has a target, of "
              + roles.targets()
              + ", which cannot foretell a repeat. Use withRepeats.");
    }
    return new Kinds(new KindRoles(roles.targets(), List.copyOf(new TreeSet<>(kinds))));
  }

  /**
   * The transform after which only targets count, for a single {@link Measure}, {@link Popular} or
   * a test. Other events still keep the user's own books from being suggested.
   */
  public PTransform<Shelves, Shelves> countTargets() {
    return new Composite<>(
        "CountTargets",
        List.of(),
        shelves ->
            shelves.change(
                read ->
                    read.with(
                        read.batches()
                            .apply(
                                Step.mapping(
                                    BatchCoder.of(ShelfBatch.class), roles::countTargets)))));
  }

  /**
   * The transform that gives the shelves back, and fails on too many kinds or on a target that
   * never occurs.
   */
  public PTransform<Shelves, Shelves> check() {
    return new Composite<>(
        "CheckKinds",
        List.of(),
        shelves -> {
          Windows.requireOneBatch("Kinds.check", shelves);
          Step<ShelfBatch, ShelfBatch> wait =
              Side.of("Checked", Profiles.of(shelves.batches(), roles))
                  .step(BatchCoder.of(ShelfBatch.class), (profile, out) -> out::accept);
          return shelves.change(read -> read.with(read.batches().apply("Wait", wait)));
        });
  }

  KindRoles roles() {
    return roles;
  }
}
