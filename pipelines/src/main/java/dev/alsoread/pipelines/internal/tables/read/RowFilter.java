package dev.alsoread.pipelines.internal.tables.read;

import dev.alsoread.pipelines.internal.tables.values.CellTest;
import dev.alsoread.pipelines.internal.tables.values.ColumnValues;
import dev.alsoread.pipelines.internal.tables.values.Condition;
import dev.alsoread.pipelines.internal.tables.values.IdForm;
import dev.alsoread.pipelines.internal.tables.values.Ids;
import dev.alsoread.pipelines.internal.tables.values.Lazy;
import dev.alsoread.pipelines.internal.tables.values.Nulls;
import dev.alsoread.pipelines.internal.tables.values.Origin;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Applies {@code --where} to the rows of one split. */
final class RowFilter {
  private static final Pattern CODE = Pattern.compile("[A-Z]{2,5}");

  private final RowCells cells;
  private final BitSet matched;
  private final int book;
  private final List<Test> tests = new ArrayList<>();

  /**
   * @param hasCodes whether NA is a value among its like, such as countries or regions
   */
  private record Test(
      CellTest cells,
      int column,
      boolean mayBeList,
      @Nullable Ids ids,
      Nulls nulls,
      Supplier<Boolean> hasCodes) {}

  /** Notes in {@code matched} which conditions that may be lists have met their one value. */
  RowFilter(Assignment split, RowCells cells, BitSet matched) {
    this.cells = cells;
    this.matched = matched;
    Filter filter = split.rules().filter();
    List<Ids> allIds = split.rules().picks().ids();
    book = split.choice().picked()[allIds.size() - 1];
    for (Condition condition : filter.conditions()) {
      int column = split.choice().tested()[tests.size()];
      int picked = ArrayUtils.indexOf(split.choice().picked(), column);
      Ids ids = picked >= 0 && picked < allIds.size() ? allIds.get(picked) : null;
      ColumnValues values = ColumnScan.of(split, column);
      CellTest test =
          ids != null
              ? CellTest.ofIds(condition, values, ids.form())
              : column == split.choice().kind()
                  ? CellTest.ofKinds(condition, values)
                  : CellTest.of(condition, values);
      tests.add(
          new Test(
              test,
              column,
              condition.mayBeList(),
              ids,
              ids != null ? ids.nulls() : filter.nulls(),
              Lazy.of(
                  () ->
                      ids == null
                          && !filter.nulls().areGiven()
                          && values.sample().stream().anyMatch(CODE.asMatchPredicate()))));
    }
  }

  boolean isEmpty() {
    return tests.isEmpty();
  }

  boolean passes() throws Condition.Unlike {
    boolean passes = true;
    for (int i = 0; i < tests.size(); i++) {
      Test test = tests.get(i);
      if (test.mayBeList && !matched.get(i) && test.cells.matches(cell(test))) {
        matched.set(i);
      }
      if (passes) {
        String cell = cell(test);
        passes = test.cells.test(cell, isNull(test, cell));
      }
    }
    return passes;
  }

  /**
   * Judges every cell, since an order's other rows may go by it. One of the book is never empty in
   * that sense.
   */
  List<Verdict> verdicts() throws Condition.Unlike {
    List<Verdict> all = new ArrayList<>();
    for (Test test : tests) {
      String cell = cell(test);
      if (test.mayBeList && test.cells.matches(cell)) {
        matched.set(all.size());
      }
      boolean isNull = isNull(test, cell);
      boolean passes = false;
      try {
        passes = test.cells.test(cell, isNull);
      } catch (Condition.Unlike e) {
        if (!all.contains(Verdict.FAILS)) {
          throw e;
        }
      }
      if ((isNull || cell.isEmpty()) && test.column != book) {
        all.add(passes ? Verdict.EMPTY_PASSES : Verdict.EMPTY_FAILS);
      } else {
        all.add(passes ? Verdict.PASSES : Verdict.FAILS);
      }
    }
    return all;
  }

  private String cell(Test test) {
    String cell = cells.trimmed(test.column);
    return test.ids != null && cells.origin(test.column) == Origin.NUMBER
        ? IdForm.NUMBER.compared(cell)
        : cell;
  }

  private boolean isNull(Test test, String cell) {
    return test.nulls.isNull(
            test.ids == null ? cell : test.ids.form().compared(cell), cells.origin(test.column))
        && !(cell.equals("NA") && test.hasCodes.get());
  }
}
