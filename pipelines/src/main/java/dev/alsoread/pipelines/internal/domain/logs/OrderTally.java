package dev.alsoread.pipelines.internal.domain.logs;

import dev.alsoread.pipelines.internal.tables.read.RowAccount;
import java.io.Serializable;
import java.util.function.ToLongFunction;

/** Counts the rows of a shop's export that are no customer's purchase. */
final class OrderTally implements Serializable {
  long guests;
  long returns;

  static long sum(RowAccount account, ToLongFunction<OrderTally> figure) {
    return account.ledger().all(OrderTally.class).stream().mapToLong(figure).sum();
  }
}
