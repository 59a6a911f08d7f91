package dev.alsoread.pipelines.internal.domain.lookups;

import dev.alsoread.pipelines.internal.tables.Fields;
import dev.alsoread.pipelines.internal.tables.read.InputRow;
import dev.alsoread.pipelines.internal.tables.values.Nulls;
import dev.alsoread.pipelines.internal.tables.values.Origin;
import dev.alsoread.pipelines.internal.tables.values.Spaces;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import java.io.Serializable;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Counts the values that each key has in some columns. Its size follows the distinct values. */
final class CommonestValues {
  /** Any value beats a missing one. The texts settle ties, so the order of rows does not matter. */
  private static final Comparator<Map.Entry<Value, Long>> BEST_FIRST =
      Comparator.<Map.Entry<Value, Long>, Boolean>comparing(count -> count.getKey().isMissing())
          .thenComparing(Map.Entry.comparingByValue(Comparator.reverseOrder()))
          .thenComparing(count -> count.getKey().text())
          .thenComparing(count -> count.getKey().toString());

  private final Map<String, List<Map<Value, Long>>> counts = new HashMap<>();
  private final int columns;

  /** A cell, with all that {@link InputRow} tells of it. */
  record Value(String text, List<String> items, boolean isNull) implements Serializable {
    static Value of(InputRow row, int column) {
      return new Value(
          row.cell(column, new Slice()).toString(), row.items(column), row.isNull(column));
    }

    boolean isMissing() {
      return isNull || items.stream().allMatch(item -> item.isEmpty() || Nulls.mayBeNull(item));
    }

    void addTo(Fields row) {
      if (items.size() == 1 && items.get(0).equals(Spaces.trim(text))) {
        row.add(text, isNull ? Origin.BARE : Origin.QUOTED);
      } else {
        Fields list = new Fields();
        items.forEach(item -> list.add(item, Origin.TYPED));
        row.add(text, list);
      }
    }
  }

  /** A key, and its commonest value in each column. */
  record Row(String key, List<Value> values) implements Serializable {}

  CommonestValues(int columns) {
    this.columns = columns;
  }

  /** Counts the row's columns from the {@code first} on. */
  void add(String key, InputRow row, int first) {
    List<Map<Value, Long>> own = countsOf(key);
    for (int column = 0; column < columns; column++) {
      own.get(column).merge(Value.of(row, first + column), 1L, Long::sum);
    }
  }

  CommonestValues merge(CommonestValues other) {
    other.counts.forEach(
        (key, theirs) -> {
          for (int column = 0; column < columns; column++) {
            Map<Value, Long> own = countsOf(key).get(column);
            theirs.get(column).forEach((value, count) -> own.merge(value, count, Long::sum));
          }
        });
    return this;
  }

  private List<Map<Value, Long>> countsOf(String key) {
    return counts.computeIfAbsent(
        key, unused -> Stream.<Map<Value, Long>>generate(HashMap::new).limit(columns).toList());
  }

  /** In the order of the keys. */
  List<Row> rows() {
    return counts.keySet().stream()
        .sorted()
        .map(
            key ->
                new Row(
                    key,
                    countsOf(key).stream()
                        .map(column -> Collections.min(column.entrySet(), BEST_FIRST).getKey())
                        .toList()))
        .toList();
  }
}
