package dev.alsoread.transforms.internal.signals;

import dev.alsoread.transforms.internal.blocks.BlockPlan;
import dev.alsoread.transforms.internal.blocks.SharedRow;
import dev.alsoread.transforms.internal.blocks.Weighing;
import dev.alsoread.transforms.internal.catalogue.Catalogue;
import dev.alsoread.transforms.internal.flow.Side;
import dev.alsoread.transforms.internal.model.SignalLists;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.internal.similar.Formula;
import dev.alsoread.transforms.internal.similar.Neighbours;
import dev.alsoread.transforms.internal.similar.Ranking;
import dev.alsoread.transforms.steps.Step;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.PCollection;

/** A formula of two books' shared readers. All such signals come from one pass over the blocks. */
record FromReaders(Formula formula) implements Signal.Source {
  @Override
  public PCollection<Pairs> lists(Signal signal, Making making) {
    return making.once("Rows", () -> all(making));
  }

  private static PCollection<Pairs> all(Making making) {
    Map<Signal, Formula> formulas = new EnumMap<>(Signal.class);
    for (Signal signal : Signal.values()) {
      if (signal.source instanceof FromReaders readers) {
        formulas.put(signal, readers.formula);
      }
    }
    List<Weighing> sums =
        formulas.values().stream()
            .flatMap(formula -> formula.weighing().stream())
            .distinct()
            .toList();
    Side<BlockPlan> plan = making.blocks().plan();
    Limits limits = making.limits();
    Step<SharedRow, Pairs> rank =
        making.step(
            (sides, books, lists) -> {
              Catalogue catalogue = plan.only(sides).catalogue();
              List<Consumer<SharedRow>> rankers = new ArrayList<>();
              formulas.forEach(
                  (signal, formula) -> {
                    int number = signal.numberIn(books);
                    int sum = formula.weighing().stream().mapToInt(sums::indexOf).sum();
                    if (number >= 0) {
                      Neighbours neighbours =
                          new Neighbours(
                              catalogue,
                              new Ranking(formula, limits.neighbours(), limits.minShared()));
                      SignalLists.Writer writer = lists.get();
                      rankers.add(row -> write(neighbours.rank(row, sum), number, writer));
                    }
                  });
              return row -> rankers.forEach(ranker -> ranker.accept(row));
            });
    return making.blocks().eachRow("Rows", sums, rank.withSideInput(plan.view()));
  }

  static void write(Neighbours list, int signal, SignalLists.Writer out) {
    for (int i = 0; i < list.size(); i++) {
      out.add(list.neighbourCode(i), list.score(i));
    }
    out.end(signal, list.code());
  }
}
