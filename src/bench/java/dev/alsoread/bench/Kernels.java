package dev.alsoread.bench;

import dev.alsoread.transforms.internal.beam.blocks.FanOut;
import dev.alsoread.transforms.internal.engine.count.Block;
import dev.alsoread.transforms.internal.engine.count.BlockPlan;
import dev.alsoread.transforms.internal.engine.count.Catalogue;
import dev.alsoread.transforms.internal.engine.count.Census;
import dev.alsoread.transforms.internal.engine.count.Formula;
import dev.alsoread.transforms.internal.engine.count.LogLikelihood;
import dev.alsoread.transforms.internal.engine.count.Neighbours;
import dev.alsoread.transforms.internal.engine.count.Ranking;
import dev.alsoread.transforms.internal.engine.count.RowKernel;
import dev.alsoread.transforms.internal.engine.count.SharedRow;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.internal.engine.packed.Sizing;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.shelves.ReadingWriter;
import dev.alsoread.transforms.internal.engine.shelves.ShelfBatch;
import dev.alsoread.transforms.internal.engine.shelves.Shelver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The time to group a log, count all its rows, and rank them, in one thread with no Beam. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class Kernels {

  /** Users, books and shelf size: 200 million additions, and 10 million. */
  @Param({"20000 10000 100", "100000 200000 10"})
  public String shape;

  private final List<Pairs> readings = new ArrayList<>();
  private Catalogue catalogue;
  private Block block;

  @Setup
  public void makeLog() {
    int[] sizes = Arrays.stream(shape.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
    Random random = new Random(1);
    ReadingWriter pairs = new ReadingWriter(Sizing.DEFAULT.batchBytes(), readings::add);
    for (int i = 0; i < sizes[0] * sizes[2]; i++) {
      int book = (int) (10 * Math.pow(sizes[1] / 10.0 + 1, random.nextDouble())) - 10;
      Slice user = Slice.of("u" + random.nextInt(sizes[0]));
      pairs.add(user, Slice.of("b" + book));
    }
    pairs.flush();
    ShelfBatch shelves = group();
    Census census = new Census(Integer.MAX_VALUE);
    census.count(shelves);
    catalogue = census.catalogue();
    Sizing oneBlock = Sizing.DEFAULT.withParallelism(1);
    BlockPlan plan = BlockPlan.of(catalogue, oneBlock, false);
    List<Pairs> parcels = new ArrayList<>();
    new FanOut(plan, false, oneBlock, parcel -> parcels.add(parcel.getValue())).accept(shelves);
    block = Block.of(parcels, plan.booksOf(0), catalogue.size());
  }

  @Benchmark
  public ShelfBatch group() {
    return Shelver.shelve(readings);
  }

  @Benchmark
  public long count() {
    return rows().mapToLong(SharedRow::size).sum();
  }

  @Benchmark
  public long countAndRankByCosine() {
    return rank(new Formula.Cosine(0));
  }

  @Benchmark
  public long countAndRankByLlr() {
    return rank(new LogLikelihood());
  }

  private Stream<SharedRow> rows() {
    return IntStream.range(0, block.books().length)
        .mapToObj(new RowKernel(catalogue, List.of()).rowsOf(block));
  }

  private long rank(Formula formula) {
    Neighbours neighbours = new Neighbours(catalogue, new Ranking(formula, 20, 1));
    return rows().mapToLong(row -> neighbours.rank(row, 0).size()).sum();
  }
}
