package dev.alsoread.pipelines.internal.input;

/** Whether bad rows are saved, and how. */
public enum Rejects {
  NONE,
  PLAIN,
  FOR_SPREADSHEETS
}
