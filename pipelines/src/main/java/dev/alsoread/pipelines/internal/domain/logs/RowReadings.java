package dev.alsoread.pipelines.internal.domain.logs;

import dev.alsoread.pipelines.internal.tables.read.Assignment;
import dev.alsoread.pipelines.internal.tables.read.InputRow;
import dev.alsoread.pipelines.internal.tables.read.Verdict;
import dev.alsoread.pipelines.internal.tables.values.Ids;
import dev.alsoread.pipelines.internal.tables.values.Times;
import dev.alsoread.transforms.Readings;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.views.Text;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Turns rows into readings. A row's columns are the user, the book, the {@link EventColumns}, and
 * then the user's further parts.
 *
 * @param isStream whether rows are messages. A bad one is set aside, and can be sent again
 * @param needsDates whether more than the order of the times matters
 * @param onlyKinds if there are any, rows of other kinds are passed over
 * @param keepsFiltered whether a row that {@code --where} drops still makes its book the user's own
 * @param keepsGuests whether orders with no user count
 * @param talliesUsers whether to look for an id that stands for nobody
 */
record RowReadings(
    EventColumns events,
    Times times,
    boolean isStream,
    boolean needsDates,
    List<String> onlyKinds,
    boolean keepsFiltered,
    boolean keepsGuests,
    boolean talliesUsers,
    int[] userColumns)
    implements Serializable {
  static final int USER = 0;
  static final int BOOK = 1;

  /** Reads a split of a log with no orders. */
  void read(Assignment split, Readings.Builder readings) {
    Rows rows = new Rows();
    split.read(row -> rows.add(row, readings), rows.notes());
  }

  /** Reads a split of a log with orders. */
  void readLines(Assignment split, Consumer<OrderLine> out) {
    Rows rows = new Rows();
    long[] position = {(long) split.number() << 40};
    split.read(row -> out.accept(rows.lineOf(row, position[0]++)), rows.notes());
  }

  /** What reads the rows of one message, which is a whole order. */
  Consumer<InputRow> reader(Readings.Builder readings) {
    Rows rows = new Rows();
    Orders orders = new Orders(this);
    return events.has(EventColumns.Role.ORDER)
        ? row -> orders.add(rows.lineOf(row, 0), readings)
        : row -> rows.add(row, readings);
  }

  /**
   * Whether an unreadable cell makes a bad row. In a column that was not asked for, it must not.
   */
  boolean isStrict(EventColumns.Role role) {
    return isStream || events.named().contains(role);
  }

  /** Gives the next reading its kind, and returns false if it is to be left out. */
  boolean describe(Readings.Builder next, String kind, boolean isFiltered) {
    if (isFiltered && (!keepsFiltered || events.offeredAgain().contains(kind))) {
      return false;
    }
    if (isFiltered) {
      next.uncounted();
    } else {
      next.as(Text.of(kind));
    }
    return true;
  }

  private final class Rows {
    private final EventCells cells = new EventCells(RowReadings.this);
    private final OrderTally tally = new OrderTally();
    private final UserTally users = new UserTally();
    private final boolean isPlain = events.columns().isEmpty();
    private final int orderAt = events.placeOf(EventColumns.Role.ORDER);

    Serializable[] notes() {
      return talliesUsers
          ? new Serializable[] {cells.forms, tally, users}
          : new Serializable[] {cells.forms, tally};
    }

    void add(InputRow row, Readings.Builder readings) {
      Slice user = user(row);
      if (!isReading(row, user, false)) {
        return;
      }
      if (isPlain) {
        (row.isFiltered() ? readings.uncounted() : readings).add(user, row.id(BOOK));
      } else if (describe(readings, cells.kind, row.isFiltered())) {
        tally.returns += cells.quantity <= 0 ? 1 : 0;
        readings.at(cells.time).quantity(cells.quantity).add(user, row.id(BOOK));
      }
    }

    /** A row that is no reading may still be the first of its order. */
    OrderLine lineOf(InputRow row, long position) {
      Slice order = Slice.of(EventCells.isEmpty(row, orderAt) ? "" : row.trimmed(orderAt));
      if (row.isLeftOut()) {
        return OrderLine.leftOut(order, position, row.isForgotten());
      }
      Slice user = user(row);
      boolean isReading = isReading(row, user, !order.isEmpty());
      if (!isReading) {
        cells.glance(row);
      }
      return new OrderLine(
          order,
          position,
          isReading ? OrderLine.State.READING : OrderLine.State.NO_READING,
          user,
          row.id(BOOK),
          cells.time,
          cells.quantity,
          cells.kind,
          row.verdicts());
    }

    private boolean isReading(InputRow row, Slice user, boolean hasOrder) {
      if (user.isEmpty() && !hasOrder) {
        if (orderAt < 0 || !row.verdicts().contains(Verdict.EMPTY_FAILS)) {
          row.rejectAnonymous();
          return false;
        }
        return true; // It is dropped, and counted, with the others that fail on an empty cell.
      }
      if (row.id(BOOK).isEmpty()) {
        // A fee or a tip is a line of its order, and shows no damage.
        row.rejectBookless(hasOrder || !row.trimmed(BOOK).isEmpty());
        return false;
      }
      if ((row.isFiltered() && !keepsFiltered) || !(isPlain || cells.read(row, hasOrder))) {
        return false;
      }
      if (talliesUsers && !row.isFiltered() && !user.isEmpty()) {
        users.add(row.id(USER));
      }
      return true;
    }

    /** Empty if any part is missing. */
    private Slice user(InputRow row) {
      if (userColumns.length == 1) {
        return row.id(USER);
      }
      List<String> others =
          Arrays.stream(userColumns)
              .skip(1)
              .mapToObj(column -> row.isNull(column) ? "" : row.trimmed(column))
              .toList();
      return row.id(USER).isEmpty() || others.contains("")
          ? new Slice()
          : Ids.join(row.id(USER), others);
    }
  }
}
