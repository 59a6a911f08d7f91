package dev.alsoread.transforms.internal.blocks;

import dev.alsoread.transforms.internal.flow.BatchCoder;
import dev.alsoread.transforms.internal.flow.Sizing;
import dev.alsoread.transforms.internal.flow.Steps;
import dev.alsoread.transforms.internal.packed.IdOrder;
import dev.alsoread.transforms.internal.packed.Texts;
import dev.alsoread.transforms.steps.Step;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** A best-seller's row and the first of its readers by id, whole or in part. */
public record BestSeller(SharedRow row, Texts readers) implements Serializable {

  /** Gives {@code step} each best-seller whole, with at least its first {@code listed} readers. */
  public static <O> PCollection<O> each(
      Blocks blocks, List<Weighing> weighing, int listed, Step<BestSeller, O> step) {
    Sizing sizing = blocks.sizing();
    Step<Block, KV<Integer, BestSeller>> countParts =
        blocks
            .plan()
            .step(
                Steps.keyed(BatchCoder.of(BestSeller.class)),
                (plan, out) -> {
                  RowKernel kernel = new RowKernel(plan.catalogue(), weighing);
                  return slice -> emitParts(slice, kernel, listed, sizing, out);
                });
    Step<KV<Integer, Iterable<BestSeller>>, BestSeller> addParts =
        blocks
            .plan()
            .step(
                (plan, out) -> {
                  RowKernel kernel = new RowKernel(plan.catalogue(), weighing);
                  return book -> out.accept(whole(book.getKey(), book.getValue(), kernel));
                });
    return Steps.shuffle(
        "BestSellers", blocks.eachSlice("PartialRows", countParts), addParts.andThen(step));
  }

  private static void emitParts(
      Block slice,
      RowKernel kernel,
      int listed,
      Sizing sizing,
      Consumer<KV<Integer, BestSeller>> out) {
    IntFunction<SharedRow> rows = kernel.rowsOf(slice);
    IntFunction<int[]> readersById = new ReadersById(slice);
    for (int slot = 0; slot < slice.books().length; slot++) {
      SharedRow row = rows.apply(slot);
      int step = Math.max(1, sizing.batchInts() / (4 + 2 * row.weights().length));
      for (int from = 0; from < row.size(); from += step) {
        out.accept(
            KV.of(
                row.book(),
                new BestSeller(row.copy(from, Math.min(row.size(), from + step)), new Texts())));
      }
      int[] readers = listed == 0 ? new int[0] : IntArrays.trim(readersById.apply(slot), listed);
      for (int from = 0; from < readers.length; from += step) {
        int[] some = Arrays.copyOfRange(readers, from, Math.min(readers.length, from + step));
        out.accept(KV.of(row.book(), new BestSeller(row.copy(0, 0), slice.users().select(some))));
      }
    }
  }

  private static BestSeller whole(int book, Iterable<BestSeller> parts, RowKernel kernel) {
    Texts readers = new Texts();
    Stream<SharedRow> rows =
        StreamSupport.stream(parts.spliterator(), false)
            .map(
                part -> {
                  readers.addAll(part.readers);
                  return part.row;
                });
    SharedRow row = kernel.add(book, rows);
    return new BestSeller(row.copy(0, row.size()), readers.select(IdOrder.sort(readers)));
  }
}
