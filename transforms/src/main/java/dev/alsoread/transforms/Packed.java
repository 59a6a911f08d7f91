package dev.alsoread.transforms;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;

/** A transform's input or output that hides collections of batches. */
abstract class Packed implements PInput, POutput {
  private final Map<TupleTag<?>, PValue> collections = new LinkedHashMap<>();
  private final Map<String, Object> derived = new HashMap<>();
  private final Pipeline pipeline;
  private final PCollection<?> first;

  Packed(List<PCollection<?>> hidden) {
    hidden.forEach(
        collection ->
            collections.put(new TupleTag<Object>("packed" + collections.size()), collection));
    first = hidden.get(0);
    pipeline = first.getPipeline();
  }

  /** What {@code apply} makes, given a name that is unique; however often asked, it runs once. */
  @SuppressWarnings("unchecked") // Each name is used for one type.
  <T> T once(String name, Function<String, T> apply) {
    if (!derived.containsKey(name)) { // Not computeIfAbsent: one may be made from another.
      derived.put(name, apply.apply(first.getName() + "." + name));
    }
    return (T) requireNonNull(derived.get(name));
  }

  @Override
  public Pipeline getPipeline() {
    return pipeline;
  }

  @Override
  public Map<TupleTag<?>, PValue> expand() {
    return Collections.unmodifiableMap(collections);
  }

  @Override
  public void finishSpecifyingOutput(String name, PInput input, PTransform<?, ?> transform) {}
}
