package dev.alsoread.pipelines.internal.domain.logs;

import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.places.staging.Staging;
import dev.alsoread.pipelines.internal.tables.read.Assignment;
import dev.alsoread.pipelines.internal.tables.read.Input;
import dev.alsoread.transforms.GroupByUser;
import dev.alsoread.transforms.Readings;
import dev.alsoread.transforms.Shelves;
import dev.alsoread.transforms.internal.engine.packed.Bytes;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.steps.Step;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.SerializableBiConsumer;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Reads a log's splits as readings. If it has orders, their lines are first brought together, since
 * an export may name an order's user only once.
 */
record LogReader(Input input, RowReadings rows, Wiring wiring) {
  /** A worker holds one group of orders at a time. */
  private static final long GROUP_BYTES = 32 << 20;

  private static final int BATCH_BYTES = 1 << 18;

  private record Elements<T>(
      PCollection<T> all, SerializableBiConsumer<T, Readings.Builder> parser) {
    Shelves shelves(String name, GroupByUser grouping, long bytes) {
      return all.apply(name, grouping.parsing(bytes, parser));
    }

    Readings readings(String name) {
      return all.apply(name, Readings.parse(parser));
    }
  }

  Shelves shelves() {
    return elements()
        .shelves(
            "Read " + input.option(),
            GroupByUser.create().withParallelism(wiring.parallelism()),
            input.roughSize());
  }

  Readings readings() {
    return elements().readings("Read " + input.option());
  }

  /** Reads the same in this process, in order. */
  void read(Readings.Builder readings) {
    if (!hasOrders()) {
      wiring.cut(input).forEach(split -> rows.read(split, readings));
      return;
    }
    input.judgeByOrder(1);
    List<Pairs> lines = new ArrayList<>();
    wiring.cut(input).forEach(split -> deal(split, rows, 1, (group, some) -> lines.add(some)));
    settle(lines, rows, wiring.staging(), Input.nameOfOrders(input.option(), 0), readings);
  }

  private boolean hasOrders() {
    return rows.events().has(EventColumns.Role.ORDER);
  }

  private Elements<?> elements() {
    RowReadings rules = rows;
    if (!hasOrders()) {
      return new Elements<>(wiring.splits(input), rules::read);
    }
    int groups = (int) Math.max(4L * wiring.parallelism(), input.roughSize() / GROUP_BYTES);
    input.judgeByOrder(groups);
    String option = input.option();
    Staging staging = wiring.staging();
    Step<Assignment, KV<Integer, byte[]>> deal =
        Step.of(
            KvCoder.of(VarIntCoder.of(), ByteArrayCoder.of()),
            (sides, out) ->
                split ->
                    deal(
                        split,
                        rules,
                        groups,
                        (group, some) -> out.accept(KV.of(group, some.bytes()))));
    return new Elements<>(
        wiring
            .splits(input)
            .apply("Lines of " + option, deal)
            .apply("Orders of " + option, GroupByKey.create()),
        (group, readings) -> {
          List<Pairs> lines = new ArrayList<>();
          group.getValue().forEach(bytes -> lines.add(new Pairs(bytes)));
          settle(lines, rules, staging, Input.nameOfOrders(option, group.getKey()), readings);
        });
  }

  private static void deal(
      Assignment split, RowReadings rows, int groups, BiConsumer<Integer, Pairs> out) {
    int bytes = (int) Math.min(BATCH_BYTES, GROUP_BYTES / groups);
    Pairs.Writer[] writers = new Pairs.Writer[groups];
    Arrays.setAll(writers, group -> new Pairs.Writer(bytes, some -> out.accept(group, some)));
    Bytes scratch = new Bytes();
    rows.readLines(
        split,
        line ->
            line.write(
                writers[(line.order().isEmpty() ? line.user() : line.order()).shareOf(groups)],
                scratch));
    Arrays.stream(writers).forEach(Pairs.Writer::flush);
  }

  private static void settle(
      List<Pairs> lines,
      RowReadings rows,
      Staging staging,
      String name,
      Readings.Builder readings) {
    try {
      staging.file(name, new Orders(rows).read(lines, readings));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
