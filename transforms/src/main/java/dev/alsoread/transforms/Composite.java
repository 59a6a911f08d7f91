package dev.alsoread.transforms;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;

/** A transform that a method gives a body, with its inputs besides the main one. */
final class Composite<I extends PInput, O extends POutput> extends PTransform<I, O> {
  private final transient Function<I, O> body;
  private final transient Map<TupleTag<?>, PValue> others;

  Composite(String name, List<? extends PInput> others, Function<I, O> body) {
    super(name);
    this.body = body;
    this.others = inputs(others);
  }

  /** Under tags of their own, which cannot clash when one is the main input too. */
  static Map<TupleTag<?>, PValue> inputs(List<? extends PInput> others) {
    Map<TupleTag<?>, PValue> inputs = new LinkedHashMap<>();
    for (PInput other : others) {
      other
          .expand()
          .values()
          .forEach(value -> inputs.put(new TupleTag<Object>("other" + inputs.size()), value));
    }
    return inputs;
  }

  @Override
  public Map<TupleTag<?>, PValue> getAdditionalInputs() {
    return others;
  }

  @Override
  public O expand(I input) {
    return body.apply(input);
  }
}
