package dev.alsoread.pipelines.internal.domain.logs;

import dev.alsoread.pipelines.internal.places.staging.Ledger;
import dev.alsoread.pipelines.internal.tables.read.RowAccount;
import dev.alsoread.pipelines.internal.tables.read.Verdict;
import dev.alsoread.pipelines.internal.tables.values.TimeReader;
import dev.alsoread.transforms.Readings;
import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Makes readings of some whole orders' lines, whose empty cells take the value of the first line.
 */
final class Orders {
  private final RowReadings rules;
  private final Dictionary ids = new Dictionary();
  private final List<OrderLine> firstLines = new ArrayList<>();
  private final OrderTally tally = new OrderTally();
  private final TimeTally times = new TimeTally();
  private long filtered;
  private long forgotten;

  Orders(RowReadings rules) {
    this.rules = rules;
  }

  /** Adds the readings in the order of the lines, and returns what became of those. */
  Ledger read(List<Pairs> lines, Readings.Builder readings) {
    OrderLine.forEach(lines, this::note);
    OrderLine.forEach(lines, line -> add(line, readings));
    return Ledger.of(tally, times, new RowAccount.FilteredByOrder(filtered, forgotten));
  }

  private void note(OrderLine line) {
    int order = ids.add(line.order());
    if (order == firstLines.size()) {
      firstLines.add(line);
    } else if (OrderLine.FIRST.compare(line, firstLines.get(order)) < 0) {
      firstLines.set(order, line);
    }
  }

  /** Where each user's orders are numbered from 1, the first line may be somebody else's. */
  private OrderLine firstOf(OrderLine line) {
    int order = line.order().isEmpty() ? Dictionary.ABSENT : ids.find(line.order());
    OrderLine first = order == Dictionary.ABSENT ? line : firstLines.get(order);
    return line.user().isEmpty() || line.user().sameAs(first.user()) ? first : line;
  }

  void add(OrderLine line, Readings.Builder readings) {
    if (line.state() != OrderLine.State.READING) {
      return;
    }
    OrderLine first = firstOf(line);
    boolean isGuest = first.user().isEmpty();
    boolean passes = !first.isLeftOut() && passes(line, first);
    tally.guests += passes && isGuest ? 1 : 0;
    tally.returns += passes && line.quantity() <= 0 ? 1 : 0;
    passes &= !isGuest || rules.keepsGuests();
    if (!passes && !line.verdicts().contains(Verdict.FAILS)) {
      filtered++;
      forgotten += first.state() == OrderLine.State.FORGOTTEN ? 1 : 0;
    }
    boolean takesKind = line.kind().isEmpty() && rules.events().has(EventColumns.Role.GROUP);
    if ((passes || !isGuest)
        && rules.describe(readings, (takesKind ? first : line).kind(), !passes)) {
      readings.in(line.order()).at(timeOf(line, first, passes)).quantity(line.quantity());
      if (isGuest) {
        readings.addGuest(line.book());
      } else {
        readings.add(first.user(), line.book());
      }
    }
  }

  private static boolean passes(OrderLine line, OrderLine first) {
    return IntStream.range(0, line.verdicts().size())
        .allMatch(
            i -> (line.verdicts().get(i).isEmpty() ? first : line).verdicts().get(i).passes());
  }

  private double timeOf(OrderLine line, OrderLine first, boolean isCounted) {
    double time = Double.isNaN(line.time()) ? first.time() : line.time();
    if (Double.isNaN(time) && isCounted && rules.events().time() != null) {
      times.addMissing();
      return TimeReader.OLDEST;
    }
    return time;
  }
}
