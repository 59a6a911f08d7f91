package dev.alsoread.transforms;

import dev.alsoread.transforms.internal.flow.Side;
import dev.alsoread.transforms.internal.flow.Windows;
import dev.alsoread.transforms.internal.shelves.KindRoles;
import dev.alsoread.transforms.internal.shelves.ShelfBatch;
import dev.alsoread.transforms.internal.signals.Survey;
import dev.alsoread.transforms.steps.Step;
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
   * These kinds do not make a book the user's own, so it may be suggested. Every other kind does.
   */
  public Kinds offerAgain(Collection<String> kinds) {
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
            new Shelves(
                shelves.batches().apply(Step.mapping(ShelfBatch.CODER, roles::countTargets)),
                shelves.sizing()));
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
              Side.of("Checked", Survey.of(shelves.batches(), roles))
                  .step(ShelfBatch.CODER, (survey, out) -> out::accept);
          return new Shelves(shelves.batches().apply("Wait", wait), shelves.sizing());
        });
  }

  KindRoles roles() {
    return roles;
  }
}
