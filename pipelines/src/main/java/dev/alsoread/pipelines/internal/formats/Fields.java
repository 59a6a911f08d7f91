package dev.alsoread.pipelines.internal.formats;

import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.internal.packed.Texts;
import java.util.function.Supplier;

/** The row that a file is at, as UTF-8. Reused from row to row. */
public final class Fields {
  public final Texts cells = new Texts();

  /** The line that the row starts on, or its number in a file without lines. */
  public long position;

  /** False if no field of the row can hold a line break. */
  public boolean mayBeQuoted;

  /** Gives the row as the file has it; only bad rows need it. */
  public Supplier<String> raw = () -> String.join(",", cells.strings());

  /** Takes a file's rows. */
  public interface Handler {
    void row(Fields fields);

    /** A row that could not be split into fields. */
    void invalid(long position, String reason, String raw);
  }

  public boolean isBlank(Slice scratch) {
    for (int i = 0; i < cells.size(); i++) {
      if (!Spaces.trim(cells.get(i, scratch)).isEmpty()) {
        return false;
      }
    }
    return true;
  }
}
