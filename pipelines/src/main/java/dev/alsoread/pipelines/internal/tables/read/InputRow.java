package dev.alsoread.pipelines.internal.tables.read;

import dev.alsoread.pipelines.internal.tables.values.ColumnValues;
import dev.alsoread.pipelines.internal.tables.values.Misreading;
import dev.alsoread.pipelines.internal.tables.values.Spaces;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import java.util.List;

/** A row of an input, with the columns that were picked, in that order. A reused view. */
public interface InputRow {
  /** One of the first columns, which are ids, in its plain form. Empty if it is missing. */
  Slice id(int column);

  /** The cell as the file has it. */
  Slice cell(int column, Slice into);

  default String trimmed(int column) {
    return Spaces.trim(cell(column, new Slice()).toString());
  }

  /** Whether the cell is a word for a missing value. */
  boolean isNull(int column);

  /** The trimmed items of a cell that is a list, or else the cell alone. */
  List<String> items(int column);

  /** The column's other cells in this file. */
  ColumnValues column(int column);

  /** Whether {@code --where} dropped the row. */
  boolean isFiltered();

  /** In a log of orders, how it did in each test. An empty cell has not dropped it yet. */
  List<Verdict> verdicts();

  /**
   * Whether its user is left out. Only a log of orders gives such rows, so that the order can
   * follow them. They have cells, but no ids.
   */
  boolean isLeftOut();

  /** Whether that is by {@code --withoutUsers}. */
  boolean isForgotten();

  /** Counts the row as bad, unless it was filtered. */
  void reject(String reason);

  /** The same for a row with no user, of which a log may well have many. */
  void rejectAnonymous();

  /** The same for a row with no book. If a word says so, the layout is not in doubt. */
  void rejectBookless(boolean hasPlaceholder);

  /** Counts a case of something that may be amiss, unless the row was filtered. */
  void doubt(Misreading doubt, String text);
}
