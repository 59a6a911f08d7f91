package dev.alsoread.pipelines.internal.tables.read;

import dev.alsoread.pipelines.internal.places.staging.Ledger;
import dev.alsoread.pipelines.internal.places.staging.Staging;
import dev.alsoread.pipelines.internal.tables.Layout;
import dev.alsoread.pipelines.internal.tables.Split;
import dev.alsoread.pipelines.internal.tables.TableFile;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A split for a worker to read.
 *
 * @param number its place among all splits of the input
 * @param isFirst whether it is the first of its file
 * @param bytes about how much of the file it is
 */
public record Assignment(
    int number, ColumnChoice choice, Split split, boolean isFirst, long bytes, Rules rules)
    implements Serializable {

  /**
   * What all splits of an input have in common.
   *
   * @param hasOrders whether a row's empty cells may be filled from its order, and so are not
   *     judged yet
   */
  record Rules(
      String option,
      Layout layout,
      Filter filter,
      Picks picks,
      @Nullable Users users,
      boolean hasOrders,
      Staging staging,
      Rejects rejects)
      implements Serializable {}

  /** Who is left out, and the picked columns that make up a user. */
  record Users(UserFilter filter, int[] columns) implements Serializable {}

  TableFile file() {
    return choice.file();
  }

  String place(long position) {
    return file().entry().location() + ", " + file().positionName() + " " + position;
  }

  /**
   * Gives {@code out} every row that is neither blank nor invalid. The rows' counts and the {@code
   * notes} are then filed under the split's number, so they count once however often it is read.
   */
  public void read(Consumer<InputRow> out, Serializable... notes) {
    try {
      rules.staging.checkReachable();
      RowCounts counts = new SplitReader(this, rules.rejects, out).read();
      rules.staging.file(
          rules.option + number, Ledger.sum(List.of(Ledger.of(counts), Ledger.of(notes))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Gives the same rows, and leaves the account of them to {@link #read}. */
  public void readAgain(Consumer<InputRow> out) {
    try {
      new SplitReader(this, Rejects.NONE, out).read();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
