package dev.alsoread.transforms.internal.signals;

import dev.alsoread.transforms.internal.catalogue.Catalogue;
import dev.alsoread.transforms.internal.flow.PairsCoder;
import dev.alsoread.transforms.internal.flow.Side;
import dev.alsoread.transforms.internal.flow.Sizing;
import dev.alsoread.transforms.internal.model.SignalLists;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.internal.similar.Neighbours;
import dev.alsoread.transforms.steps.Intake;
import dev.alsoread.transforms.steps.Step;
import org.apache.beam.sdk.values.PCollection;

/** A catalogue's books, and the lists that their words give them, in the codes of {@code books}. */
public record Described(Side<Catalogue> books, PCollection<Pairs> lists) {
  /** The step that packs such lists. */
  public static Step<Neighbours, Pairs> packing(Sizing sizing) {
    return Step.of(
        PairsCoder.of(),
        (sides, out) -> {
          SignalLists.Writer lists = new SignalLists.Writer(sizing.batchBytes(), out);
          return Intake.of(list -> FromReaders.write(list, 0, lists), lists::flush);
        });
  }
}
