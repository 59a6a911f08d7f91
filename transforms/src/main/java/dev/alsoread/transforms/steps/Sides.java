package dev.alsoread.transforms.steps;

import java.util.HashMap;
import java.util.Map;
import org.apache.beam.sdk.values.PCollectionView;

/** The side inputs of a running {@link Step}, for the window that it works on. */
public final class Sides {
  private final Map<PCollectionView<?>, Object> values;

  Sides(Map<PCollectionView<?>, Object> values) {
    this.values = values;
  }

  Sides and(Map<PCollectionView<?>, Object> more) {
    Map<PCollectionView<?>, Object> all = new HashMap<>(values);
    all.putAll(more);
    return new Sides(all);
  }

  /** The value of a view that was given to {@link Step#withSideInput}. */
  @SuppressWarnings("unchecked") // Each value was read from its own view.
  public <T> T get(PCollectionView<T> view) {
    if (!values.containsKey(view)) {
      throw new IllegalArgumentException(
          "A step reads a side input that it does not name. Give it to withSideInput.");
    }
    return (T) values.get(view);
  }
}
