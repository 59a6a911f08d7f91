package dev.alsoread.pipelines.internal.tables.detect;

import dev.alsoread.pipelines.internal.tables.values.Numbers;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
    return named(columns)
        .filter(
            name -> {
              int order = columns.placeOf(name);
              return order != user && isOfOneUser(columns.sample(order, user), order, user);
            })
        .findFirst();
  }

  /** The columns with a usual name for the order, the likeliest first. */
  public static Stream<String> named(Columns columns) {
    boolean isShopify = ShopExport.of(columns.names()).equals(Optional.of(ShopExport.SHOPIFY));
    return find(columns, isShopify ? List.of("name") : ORDERS);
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

  /** The quantity's column, if one has a usual name and numbers. */
  public static Optional<String> quantity(Columns columns) {
    return find(columns, QUANTITIES)
        .filter(
            name -> {
              int column = columns.placeOf(name);
              List<String> values = columns.sample(column).values(column);
              return values.isEmpty()
                  || values.stream().anyMatch(value -> Numbers.parse(value) != null);
            })
        .findFirst();
  }

  private static Stream<String> find(Columns columns, List<String> tiers) {
    List<String> names = columns.hasHeader() ? columns.names() : List.of();
    return tiers.stream()
        .flatMap(tier -> names.stream().filter(name -> UsualNames.plain(name).matches(tier)))
        .filter(name -> Collections.frequency(names, name) == 1);
  }
}
