package dev.alsoread.pipelines.internal.domain.logs;

import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.tables.read.RowAccount;
import dev.alsoread.pipelines.internal.tables.values.TimeReader;
import dev.alsoread.pipelines.internal.tables.values.Times;
import java.io.Serializable;
import java.util.Optional;

/** Reads a split's times, and counts the forms that they have. */
final class TimeTally implements Serializable {
  private long dates;
  private long smallNumbers;
  private long otherNumbers;
  private long missing;

  /** Seconds since 1970, or any number that grows with time. NaN if the cell is neither. */
  double read(String cell, TimeReader reader, boolean isCounted) {
    int count = isCounted ? 1 : 0;
    double date = reader.date(cell);
    if (!Double.isNaN(date) && !TimeReader.isLimitOfCalendar(date)) {
      dates += count;
      return date;
    }
    if (!Double.isNaN(date) || TimeReader.isMissing(cell)) {
      missing += count;
      return TimeReader.OLDEST;
    }
    double number = Times.epoch(cell);
    if (number > 0 && number < Times.LEAST_EPOCH) {
      smallNumbers += count;
    } else if (!Double.isNaN(number)) {
      otherNumbers += count;
    }
    return number;
  }

  /** Counts a row that has no time, and whose order has none. */
  void addMissing() {
    missing++;
  }

  private static TimeTally sum(RowAccount account) {
    TimeTally all = new TimeTally();
    for (TimeTally split : account.ledger().all(TimeTally.class)) {
      all.dates += split.dates;
      all.smallNumbers += split.smallNumbers;
      all.otherNumbers += split.otherNumbers;
      all.missing += split.missing;
    }
    return all;
  }

  static long countMissing(RowAccount account) {
    return sum(account).missing;
  }

  /** A few small numbers among dates only come out as very old. More are times of another kind. */
  static Optional<String> findFault(RowAccount account, Times times) {
    TimeTally all = sum(account);
    String start = "--timeColumn of --" + account.option() + " has ";
    if (all.missing > 0 && all.dates + all.smallNumbers + all.otherNumbers == 0) {
      return Optional.of(start + "no time in any row. Choose another column, or leave it out.");
    }
    return all.dates > 0 && 100 * all.smallNumbers > all.dates && !times.countsSeconds()
        ? Optional.of(
            start
                + Words.count(all.dates, "date")
                + " and "
                + Words.count(all.smallNumbers, "small number")
                + ". Say what the numbers count, with --timeFormat=seconds, or --timeFormat=days"
                + " for a spreadsheet's.")
        : Optional.empty();
  }
}
