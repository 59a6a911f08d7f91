package dev.alsoread.pipelines.internal.input;

import dev.alsoread.transforms.internal.packed.Slice;

/** A row of an input, with the columns that were chosen, in the order chosen. A reused view. */
public interface InputRow {
  int MAX_ID_BYTES = 4096;

  /** The cell as the file has it. */
  Slice cell(int column, Slice into);

  /** The cell trimmed. One of more than {@link #MAX_ID_BYTES} fails the run. */
  Slice id(int column, Slice into);

  /** Whether {@code --where} dropped the row. */
  boolean isFiltered();

  /** Counts the row as bad, unless it was filtered. */
  void reject(String reason);
}
