package dev.alsoread.pipelines.internal.logs;

import dev.alsoread.pipelines.internal.input.Assignment;
import dev.alsoread.pipelines.internal.input.InputRow;
import dev.alsoread.pipelines.internal.values.Ids;
import dev.alsoread.pipelines.internal.values.Numbers;
import dev.alsoread.pipelines.internal.values.Times;
import dev.alsoread.transforms.Readings;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.views.Text;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Turns rows into readings. A row's columns are the user, the book, any time, any kind, and then
 * the user's further parts.
 *
 * @param keepsFiltered whether a row that {@code --where} drops still makes its book the user's own
 * @param onlyKinds if there are any, rows of other kinds are passed over
 */
record RowReadings(
    @Nullable Times times,
    boolean hasKinds,
    List<String> offeredAgain,
    List<String> onlyKinds,
    boolean keepsFiltered,
    int[] userColumns)
    implements Serializable {
  static final int USER = 0;
  static final int BOOK = 1;
  private static final int TIME = 2;

  /** Which forms of time a split had. */
  static final class TimeForms implements Serializable {
    boolean hasDate;
    boolean hasSmallNumber;
  }

  void read(Assignment split, Readings.Builder readings) {
    TimeForms forms = new TimeForms();
    split.read(row -> add(row, forms, readings), forms);
  }

  void add(InputRow row, TimeForms forms, Readings.Builder readings) {
    Slice user = userColumns.length == 1 ? row.id(USER) : userOfParts(row);
    if (user.isEmpty()) {
      row.rejectAnonymous();
    } else if (row.id(BOOK).isEmpty()) {
      row.reject("no book");
    } else if ((keepsFiltered || !row.isFiltered())
        && ((times == null && !hasKinds) || addColumns(row, forms, readings))) {
      (row.isFiltered() ? readings.uncounted() : readings).add(user, row.id(BOOK));
    }
  }

  /** Empty if any part is missing. */
  private Slice userOfParts(InputRow row) {
    List<String> others =
        Arrays.stream(userColumns)
            .skip(1)
            .mapToObj(column -> row.isNull(column) ? "" : row.trimmed(column))
            .toList();
    return row.id(USER).isEmpty() || others.contains("")
        ? new Slice()
        : Ids.join(row.id(USER), others);
  }

  /** False if the row is no reading. */
  private boolean addColumns(InputRow row, TimeForms forms, Readings.Builder readings) {
    String kind =
        hasKinds ? EventColumns.plainKind(row.trimmed(times == null ? TIME : TIME + 1)) : "";
    if (hasKinds && kind.isEmpty() && !row.isFiltered()) {
      row.reject("no kind");
      return false;
    }
    if ((row.isFiltered() && offeredAgain.contains(kind))
        || !(onlyKinds.isEmpty() || onlyKinds.contains(kind))) {
      return false;
    }
    double time = times == null ? Double.NaN : time(row, times, forms);
    if (times != null && Double.isNaN(time) && !row.isFiltered()) {
      return false;
    }
    readings.at(time).as(Text.of(row.isFiltered() ? "" : kind));
    return true;
  }

  private static double time(InputRow row, Times times, TimeForms forms) {
    String text = row.trimmed(TIME);
    double time = times.seconds(text);
    if (Double.isNaN(time)) {
      row.reject(times.explain(text, "--timeColumn"));
    } else if (!row.isFiltered()) {
      forms.hasSmallNumber =
          forms.hasSmallNumber || (time < Times.LEAST_EPOCH && times.isSmallNumber(text));
      forms.hasDate =
          forms.hasDate || (!StringUtils.isNumeric(text) && Numbers.parse(text) == null);
    }
    return time;
  }
}
