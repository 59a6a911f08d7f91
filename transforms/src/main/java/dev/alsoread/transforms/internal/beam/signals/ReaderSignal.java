package dev.alsoread.transforms.internal.beam.signals;

import dev.alsoread.transforms.internal.beam.flow.Side;
import dev.alsoread.transforms.internal.engine.count.BlockPlan;
import dev.alsoread.transforms.internal.engine.count.Catalogue;
import dev.alsoread.transforms.internal.engine.count.Formula;
import dev.alsoread.transforms.internal.engine.count.Neighbours;
import dev.alsoread.transforms.internal.engine.count.Ranking;
import dev.alsoread.transforms.internal.engine.count.SharedRow;
import dev.alsoread.transforms.internal.engine.count.Weighing;
import dev.alsoread.transforms.internal.engine.fit.Together;
import dev.alsoread.transforms.internal.engine.model.BookTable;
import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.model.Links;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.ListKind;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * A formula of two books' shared readers, or of their shared orders. All such signals come from one
 * pass over the blocks.
 */
record ReaderSignal(Formula formula) implements Signal.Source {
  private static final Weighing ORDERS = new Together(0);

  static PCollection<KV<Integer, Pairs>> lists(SignalBuilder builder) {
    Limits limits = builder.limits();
    boolean hasCarts = limits.lists().contains(ListKind.CARTS);
    Map<Signal, Formula> formulas = new EnumMap<>(Signal.class);
    for (Signal signal : Signal.values()) {
      if (signal.source instanceof ReaderSignal readers && (hasCarts || !isOfOrders(signal))) {
        formulas.put(signal, readers.formula);
      }
    }
    List<Weighing> sums =
        Stream.concat(
                formulas.values().stream().flatMap(formula -> formula.weighing().stream()),
                Stream.of(ORDERS).filter(any -> hasCarts))
            .distinct()
            .toList();
    Side<BlockPlan> plan = builder.blocks().plan();
    Step<SharedRow, KV<Integer, Pairs>> rank =
        builder.step(
            (sides, books, out) -> {
              Catalogue catalogue = plan.only(sides).catalogue();
              Rankers readers = new Rankers(Design.SHARED, books, catalogue, limits, out);
              Rankers orders = new Rankers(Design.SHARED_ORDERS, books, catalogue, limits, out);
              formulas.forEach(
                  (signal, formula) ->
                      (isOfOrders(signal) ? orders : readers)
                          .add(
                              signal,
                              formula,
                              formula.weighing().stream().mapToInt(sums::indexOf).sum()));
              return row -> {
                readers.write(row);
                if (books.design().hasOrders()) {
                  orders.write(row.counting(sums.indexOf(ORDERS), limits.minShared()));
                }
              };
            });
    return builder
        .blocks()
        .eachRow("Rows", sums, limits.minShared(), rank.withSideInput(plan.view()));
  }

  private static boolean isOfOrders(Signal signal) {
    return Design.Tie.of(signal.toString()) == Design.Tie.ORDERS;
  }

  /** Writes some signals' lists of a row, and how much the book shares with their nearest. */
  private static final class Rankers {
    private record Ranker(int list, Neighbours neighbours, int sum) {}

    private final int countsList;
    private final BookTable books;
    private final Catalogue catalogue;
    private final Limits limits;
    private final ListWriter out;
    private final List<Ranker> rankers = new ArrayList<>();
    private final Int2IntMap shared = new Int2IntOpenHashMap();

    Rankers(String counts, BookTable books, Catalogue catalogue, Limits limits, ListWriter out) {
      countsList = books.design().lists().indexOf(counts);
      this.books = books;
      this.catalogue = catalogue;
      this.limits = limits;
      this.out = out;
    }

    void add(Signal signal, Formula formula, int sum) {
      if (signal.numberIn(books) >= 0) {
        Ranking ranking = new Ranking(formula, limits.neighbours(), limits.minShared());
        rankers.add(new Ranker(signal.numberIn(books), new Neighbours(catalogue, ranking), sum));
      }
    }

    void write(SharedRow row) {
      int nearest = limits.countsShared() ? (limits.neighbours() + 1) / 2 : 0;
      shared.clear();
      for (Ranker ranker : rankers) {
        Neighbours neighbours = ranker.neighbours.rank(row, ranker.sum);
        out.links.addAll(neighbours);
        out.end(ranker.list, row.book());
        for (int i = 0; i < Math.min(nearest, neighbours.size()); i++) {
          shared.put(neighbours.neighbourCode(i), neighbours.sharedReaders(i));
        }
      }
      int unlisted = nearest == 0 ? 0 : row.countSharing(limits.minShared()) - shared.size();
      if (unlisted > 0) {
        shared.put(row.book(), unlisted);
      }
      out.add(
          countsList,
          row.book(),
          Links.ofCounts(shared.keySet().intStream().sorted().toArray(), shared::get));
    }
  }
}
