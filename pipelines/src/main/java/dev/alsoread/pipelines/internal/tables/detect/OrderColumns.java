package dev.alsoread.pipelines.internal.tables.detect;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds the columns of a shop's export that say which order a row is of, and how many it has. */
public final class OrderColumns {
  private static final String NOUNS = "(order|invoice|transaction|receipt|basket|bill)";
  private static final List<String> ORDERS =
      List.of(NOUNS + "id", NOUNS + "(no|nr|num|number|key|code)", "order|invoice");

  /** WooCommerce also has the quantity less any refund. */
  private static final List<String> QUANTITIES =
      List.of(
          "quantityrefund", "(lineitem|line|item|items|product|order)?(quantity|qty)(ordered)?");

  private OrderColumns() {}

  /**
   * The order's column, if one has a usual name. It is no order if its values are shared by users,
   * as a place in a list is.
   */
  public static Optional<String> order(Columns columns, int user) {
    // Shopify calls an order's number its name.
    boolean isShopify = columns.has("Lineitem quantity") || columns.has("Lineitem sku");
    return find(
        columns,
        isShopify ? List.of("name") : ORDERS,
        column -> column != user && isOfOneUser(columns.sample(column, user), column, user));
  }

  private static boolean isOfOneUser(RowSample sample, int order, int user) {
    List<String> orders = sample.column(order);
    List<String> users = sample.column(user);
    Map<String, String> owners = new HashMap<>();
    long conflicts =
        IntStream.range(0, orders.size())
            .filter(row -> !orders.get(row).isEmpty() && !users.get(row).isEmpty())
            .filter(
                row ->
                    !owners
                        .computeIfAbsent(orders.get(row), any -> users.get(row))
                        .equals(users.get(row)))
            .count();
    return 4 * conflicts <= orders.size();
  }

  /**
   * The quantity's column. One with nothing above 0 says something else, such as a stock's losses.
   */
  public static Optional<String> quantity(Columns columns) {
    return find(
        columns,
        QUANTITIES,
        column -> {
          List<String> values = columns.sample(column).values(column);
          return values.isEmpty()
              || values.stream().anyMatch(value -> value.matches("[0.]*[1-9].*"));
        });
  }

  private static Optional<String> find(Columns columns, List<String> tiers, IntPredicate suits) {
    List<String> names = columns.hasHeader() ? columns.names() : List.of();
    return tiers.stream()
        .flatMap(
            tier ->
                IntStream.range(0, names.size())
                    .filter(column -> UsualNames.plain(names.get(column)).matches(tier))
                    .filter(column -> Collections.frequency(names, names.get(column)) == 1)
                    .filter(suits)
                    .mapToObj(names::get))
        .findFirst();
  }
}
