package dev.alsoread.pipelines.internal.tables.detect;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The order exports of shop systems. Some of their names mean other things in other files, so they
 * count only in a header that has all of the export's marks.
 */
enum ShopExport {
  /** Its "Name" is the order's. */
  SHOPIFY("lineitem(sku|name)", "name", "email", "lineitemsku lineitemname"),

  /** WooCommerce's Advanced Order Export, whose "Item #" numbers an order's lines. */
  WOOCOMMERCE_ORDERS(
      "order(number|id) emailbilling|customeruserid",
      "item",
      "emailbilling customeruserid",
      "productid sku itemname productname name"),

  /** WooCommerce's row for each item. Its item_id is a line's, and every guest is customer 0. */
  WOOCOMMERCE_ITEMS(
      "order(number|id) itemproductid",
      "itemid|customerid",
      "billingemail customerid",
      "itemproductid"),

  /** WooCommerce's table wc_order_product_lookup. */
  WOOCOMMERCE_TABLE("orderitemid orderid variationid", "orderitemid", "customerid", "productid");

  private final String marks;
  private final Pattern misleading;
  private final String users;
  private final String books;

  /** Names are plain, and apart by spaces. Of the users and the books, the better come first. */
  ShopExport(String marks, String misleading, String users, String books) {
    this.marks = marks;
    this.misleading = Pattern.compile(misleading);
    this.users = users;
    this.books = books;
  }

  static Optional<ShopExport> of(List<String> columns) {
    List<String> names = columns.stream().map(UsualNames::plain).toList();
    return Arrays.stream(values())
        .filter(
            export ->
                Arrays.stream(export.marks.split(" "))
                    .allMatch(
                        mark -> names.stream().anyMatch(Pattern.compile(mark).asMatchPredicate())))
        .findFirst();
  }

  /** The role's column, given those that the {@code usual} names find. */
  int[] find(UsualNames role, List<String> columns, int[] usual) {
    int[] sound = Arrays.stream(usual).filter(column -> !misleads(columns.get(column))).toArray();
    if (usual.length == 1 && sound.length == 1) {
      return usual;
    }
    List<String> names = columns.stream().map(UsualNames::plain).toList();
    int[] own =
        namesOf(role).stream().filter(names::contains).limit(1).mapToInt(names::indexOf).toArray();
    return own.length > 0 ? own : sound;
  }

  boolean misleads(String name) {
    return misleading.matcher(UsualNames.plain(name)).matches();
  }

  List<String> namesOf(UsualNames role) {
    return List.of((role == UsualNames.USER ? users : books).split(" "));
  }
}
