package dev.alsoread.pipelines.internal.domain.logs;

import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.tables.read.InputRow;
import dev.alsoread.pipelines.internal.tables.values.IdForm;
import dev.alsoread.pipelines.internal.tables.values.Misreading;
import dev.alsoread.pipelines.internal.tables.values.Nulls;
import dev.alsoread.pipelines.internal.tables.values.Numbers;
import dev.alsoread.pipelines.internal.tables.values.TimeReader;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads the time, the kind and the quantity of one split's rows. Reused from row to row. */
final class EventCells {
  private static final Misreading UNSEEN_KIND =
      new Misreading(
          "a kind of event that the model has never seen",
          "The model has no weights for it. Fit again, or drop such rows with --where.");
  private static final Misreading UNREADABLE_TIME =
      new Misreading(
          "a time that cannot be read",
          "It counts as the oldest. Give --timeFormat, or --timeColumn= to do without times.");
  private static final Misreading UNREADABLE_QUANTITY =
      new Misreading(
          "a quantity that cannot be read",
          "It is passed over. Write it as 2 or -1.5, or give --quantityColumn= to do without.");

  final TimeTally forms = new TimeTally();

  // NaN, or empty, if the row has none.
  double time = Double.NaN;
  double quantity = Double.NaN;
  String kind = "";

  private final RowReadings rules;
  private final EventColumns events;
  private final int timeAt;
  private final int kindAt;
  private final int quantityAt;
  private final int groupAt;
  private @Nullable TimeReader timeReader;

  EventCells(RowReadings rules) {
    this.rules = rules;
    events = rules.events();
    timeAt = events.placeOf(EventColumns.Role.TIME);
    kindAt = events.placeOf(EventColumns.Role.KIND);
    quantityAt = events.placeOf(EventColumns.Role.QUANTITY);
    groupAt = events.placeOf(EventColumns.Role.GROUP);
  }

  /** False if the row is no reading. The time of one that {@code mayLackTime} stays NaN. */
  boolean read(InputRow row, boolean mayLackTime) {
    return readKind(row) && readTime(row, mayLackTime) && readQuantity(row);
  }

  /** Reads only what an order's other rows may take, and finds no fault. */
  void glance(InputRow row) {
    time = timeAt < 0 || isEmpty(row, timeAt) ? Double.NaN : time(row, false);
    kind = group(row);
  }

  private boolean readKind(InputRow row) {
    kind = kindAt < 0 ? "" : events.kindNames().spell(row.trimmed(kindAt));
    if (kindAt >= 0 && kind.isEmpty() && !row.isFiltered()) {
      row.reject("no kind");
      return false;
    }
    if (!(rules.onlyKinds().isEmpty() || rules.onlyKinds().contains(kind))) {
      return false;
    }
    if (kindAt >= 0 && events.kindNames().isUnseen(kind)) {
      row.doubt(UNSEEN_KIND, kind);
    }
    kind = groupAt < 0 ? kind : group(row);
    return true;
  }

  private String group(InputRow row) {
    return groupAt < 0 || isEmpty(row, groupAt) ? "" : row.trimmed(groupAt);
  }

  private boolean readTime(InputRow row, boolean mayLackTime) {
    if (timeAt < 0 || (mayLackTime && isEmpty(row, timeAt))) {
      time = Double.NaN;
      return true;
    }
    time = time(row, !row.isFiltered());
    if (Double.isNaN(time) && !row.isFiltered()) {
      if (rules.isStrict(EventColumns.Role.TIME)) {
        row.reject(rules.times().explain(row.trimmed(timeAt), "--timeColumn"));
        return false;
      }
      row.doubt(UNREADABLE_TIME, row.trimmed(timeAt));
      time = TimeReader.OLDEST;
    }
    return true;
  }

  private double time(InputRow row, boolean isCounted) {
    if (timeReader == null) {
      timeReader = new TimeReader(rules.times(), row.column(timeAt), rules.needsDates());
    }
    double read = forms.read(row.trimmed(timeAt), timeReader, isCounted);
    // The word may be one of --nulls.
    return Double.isNaN(read) && row.isNull(timeAt) ? forms.read("", timeReader, isCounted) : read;
  }

  private boolean readQuantity(InputRow row) {
    quantity = Double.NaN;
    if (quantityAt < 0 || row.isFiltered()) {
      return true;
    }
    String cell = row.trimmed(quantityAt);
    BigDecimal number = Numbers.parse(IdForm.unwrapped(cell));
    if (number != null) {
      quantity = number.doubleValue();

    } else if (!isEmpty(row, quantityAt) && !Nulls.mayBeNull(cell)) {
      if (rules.isStrict(EventColumns.Role.QUANTITY)) {
        row.reject("the quantity " + Words.quote(cell) + " is no number, such as 2 or -1.5");
        return false;
      }
      row.doubt(UNREADABLE_QUANTITY, cell);
    }
    return true;
  }

  static boolean isEmpty(InputRow row, int column) {
    return row.trimmed(column).isEmpty() || row.isNull(column);
  }
}
