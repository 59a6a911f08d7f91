package dev.alsoread.transforms.internal.beam.signals;

import dev.alsoread.transforms.internal.beam.flow.BatchCoder;
import dev.alsoread.transforms.internal.beam.flow.Side;
import dev.alsoread.transforms.internal.beam.flow.Steps;
import dev.alsoread.transforms.internal.engine.advise.VoteSums;
import dev.alsoread.transforms.internal.engine.model.BookTable;
import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.model.Links;
import dev.alsoread.transforms.internal.engine.model.Lists;
import dev.alsoread.transforms.internal.engine.model.Shard;
import dev.alsoread.transforms.internal.engine.packed.Top;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.ListKind;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** Makes the list that {@link Design#MERGED} names, from those of all signals. */
final class MergedLists {
  private MergedLists() {}

  static PCollection<Shard> of(PCollection<Shard> signals, SignalBuilder builder) {
    Side<Shard> all = Side.of("AllSignals", signals);
    Side<BookTable> table = builder.table();
    Limits limits = builder.limits();
    Step<BookTable, KV<Integer, Integer>> deal =
        Step.of(
            Steps.keyed(VarIntCoder.of()),
            (sides, out) ->
                books ->
                    IntStream.range(0, limits.shardsFor(books))
                        .forEach(index -> out.accept(KV.of(index, index))));
    Step<KV<Integer, Iterable<Integer>>, Shard> merge =
        Step.of(
            BatchCoder.of(Shard.class),
            (sides, out) ->
                piece ->
                    out.accept(merge(piece.getKey(), all.all(sides), table.only(sides), limits)));
    return Steps.shuffle(
        "Merge",
        List.of(builder.books().apply("DealMerged", deal)),
        limits.sizing(),
        Side.inform(merge, all, table));
  }

  private static Shard merge(int index, Iterable<Shard> shards, BookTable books, Limits limits) {
    List<Lists> signals =
        books.design().features(ListKind.USERS).signals().stream()
            .map(name -> Lists.open(name, shards))
            .toList();
    int count = limits.shardsFor(books);
    Shard.Builder shard = new Shard.Builder(Design.MERGED, index, count);
    VoteSums sums = new VoteSums(books);
    Links links = new Links();
    Links.Builder merged = new Links.Builder();
    for (int book = index; book < books.size(); book += count) {
      for (Lists signal : signals) {
        sums.add(signal.get(book, links), 1);
      }
      for (long standing : sums.best(limits.neighbours(), any -> true)) {
        merged.add(books.byId()[Top.idPlace(standing)], Top.floatScore(standing));
      }
      // A share is at most 1.
      shard.put(book, merged.build(signals.size()));
    }
    return shard.build(limits.folder());
  }
}
