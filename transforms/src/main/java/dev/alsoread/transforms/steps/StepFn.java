package dev.alsoread.transforms.steps;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Step}'s work once for each bundle and window. All steps share this class because
 * Beam generates an invoker for each {@code DoFn} class, which is a large part of a short run.
 */
final class StepFn<I, O> extends DoFn<I, O> {
  private transient Step.@Nullable Work<I, O> work;

  /** Runners copy a {@code DoFn} many times only to look at it, and bytes are cheap to copy. */
  private byte @Nullable [] serializedWork;

  private final List<PCollectionView<?>> views;
  private transient @Nullable Map<BoundedWindow, Intake<I>> intakes;
  private transient @Nullable Consumer<O> receiver;

  StepFn(Step.Work<I, O> work, List<PCollectionView<?>> views) {
    this.work = work;
    this.views = views;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    if (serializedWork == null) {
      serializedWork = SerializableUtils.serializeToByteArray(requireNonNull(work));
    }
    out.defaultWriteObject();
  }

  @StartBundle
  @SuppressWarnings("unchecked") // The bytes are those of this step's work.
  public void startBundle() {
    if (work == null) {
      work =
          (Step.Work<I, O>)
              SerializableUtils.deserializeFromByteArray(requireNonNull(serializedWork), "a step");
    }
    intakes = new HashMap<>();
  }

  @ProcessElement
  public void processElement(ProcessContext context, BoundedWindow window) {
    receiver = context::output;
    requireNonNull(intakes)
        .computeIfAbsent(window, unused -> start(context))
        .accept(context.element());
  }

  /** Side inputs can be read only beside an element, and are those of its window. */
  private Intake<I> start(ProcessContext context) {
    Map<PCollectionView<?>, Object> values = new HashMap<>();
    views.forEach(view -> values.put(view, context.sideInput(view)));
    return requireNonNull(work)
        .start(new Sides(values), output -> requireNonNull(receiver).accept(output));
  }

  @FinishBundle
  public void finishBundle(FinishBundleContext context) {
    requireNonNull(intakes)
        .forEach(
            (window, intake) -> {
              receiver = output -> context.output(output, window.maxTimestamp(), window);
              intake.finish();
            });
    intakes = null;
    receiver = null;
  }
}
