package dev.alsoread.pipelines.internal.wiring;

import dev.alsoread.pipelines.internal.output.OutputPlan;
import dev.alsoread.transforms.steps.Step;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;

/** Refuses a result of complete lists before a byte of it is written. */
public final class SizeGuard {
  private SizeGuard() {}

  /**
   * The step that waits for {@code sizes}, and passes its elements on if their sum is allowed. A
   * pass that only adds up sizes costs little beside writing the lists out.
   */
  public static <T> Step<T, T> after(PCollection<Long> sizes, OutputPlan plan) {
    PCollectionView<Iterable<Long>> view = sizes.apply("OutputSize", View.asIterable());
    return Step.<T, T>of(
            (sides, out) -> {
              plan.checkSize(
                  StreamSupport.stream(sides.get(view).spliterator(), false)
                      .mapToLong(n -> n)
                      .sum());
              return out::accept;
            })
        .withSideInput(view);
  }
}
