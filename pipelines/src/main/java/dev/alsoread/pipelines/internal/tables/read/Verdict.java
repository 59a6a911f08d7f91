package dev.alsoread.pipelines.internal.tables.read;

/** How a row's cell did in one test of {@code --where}. */
public enum Verdict {
  PASSES,
  FAILS,
  EMPTY_PASSES,
  EMPTY_FAILS;

  public boolean isEmpty() {
    return this == EMPTY_PASSES || this == EMPTY_FAILS;
  }

  public boolean passes() {
    return this == PASSES || this == EMPTY_PASSES;
  }
}
