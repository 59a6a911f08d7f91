package dev.alsoread.pipelines;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.tables.Layout;
import dev.alsoread.pipelines.internal.tables.detect.BookColumns;
import dev.alsoread.pipelines.internal.tables.detect.Columns;
import dev.alsoread.pipelines.internal.tables.detect.InputFiles;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The columns of shops' order exports are found unasked. */
class ShopExportsTest extends Calls {
  private static final String SHOPIFY =
      """
      Name,Email,Paid at,Created at,Lineitem name,Lineitem sku,Billing Name,Vendor,Device ID,Id
      #1001,a@example.com,2025-03-02 09:00:00 -0500,2025-03-01 10:15:00 -0500,Mug,M1,Ann,Acme,,51
      #1001,a@example.com,,2025-03-01 10:15:00 -0500,Tray,T1,,Bolt,,
      #1002,b@example.com,2025-03-04 09:00:00 -0500,2025-03-03 11:00:00 -0500,Mug,M1,Bo,Acme,,52
      """;

  private Columns columns(String text) throws IOException {
    return new InputFiles("input", write("orders.csv", text).toString())
        .probe(Layout.DEFAULT, top -> false, false)
        .get(0);
  }

  /** The user, the book, the time and the title. */
  private static String roles(Columns file) {
    int[] ids = file.userAndBook(null, null);
    return String.join(
        ",",
        file.names().get(ids[0]),
        file.names().get(ids[1]),
        file.usualTime().orElse("-"),
        file.ofBooks(ids[1], new int[] {ids[0]}).title().orElse("-"));
  }

  /** Two rows in which no column is a copy of another. */
  private Columns withHeader(String header) throws IOException {
    StringBuilder text = new StringBuilder(header);
    for (int row = 1; row <= 2; row++) {
      for (int column = 0; column < parse(header).get(0).size(); column++) {
        text.append(column == 0 ? "\n" : ",").append(100 * row + column);
      }
    }
    return columns(text.toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Order Number,Order Date,Email (Billing),Customer User ID,SKU,Item #,Item Name | Email (Billing),SKU,Order Date,Item Name
          Order Number,Order Date,Customer User ID,SKU,Item #,Name,Product Id | Customer User ID,Product Id,Order Date,Name
          Order Number,Email (Billing),Item #,Item Name | Email (Billing),Item Name,-,Item Name
          order_id,order_number,order_date,customer_id,billing_email,item_id,item_product_id,item_sku,item_name | billing_email,item_product_id,order_date,item_name
          order_item_id,order_id,product_id,variation_id,customer_id,date_created | customer_id,product_id,date_created,-
          Customer,Item #,Order Number | Customer,Item #,-,-
          order_id,customer_id,billing_email,item_id,item_sku,date_created | customer_id,item_id,-,-
          """)
  void wooCommercesNamesCountOnlyInItsExports(String header, String roles) throws IOException {
    assertThat(roles(withHeader(header)), is(roles));
  }

  @Test
  void elsewhereTwoLikelyBooksStillStopTheRun() throws IOException {
    Columns file = withHeader("Order Number,Customer,SKU,Product Id");
    assertThat(
        assertThrows(BadCall.class, () -> roles(file)).getMessage(),
        containsString("--bookColumn"));
  }

  @Test
  void shopifysNameIsNoTitle() throws IOException {
    assertThat(roles(columns(SHOPIFY)), is("Email,Lineitem sku,Created at,Lineitem name"));
    List<String> rows =
        rows(
            "--pipeline=popular --minShared=1 --input=@orders.csv --lookup=@orders.csv"
                + " --halfLife=7d",
            "--timeColumn=Created at");
    assertThat(rows, contains(containsString("Mug"), containsString("Tray")));
  }

  @Test
  void whatGoesWithTheUserSaysNothingOfTheBook() throws IOException {
    BookColumns log =
        columns(
                """
                patron,title,name,category,isbn,genre,description
                p1,Mrs,Ann,adult,b1,crime,One
                p1,Mrs,Ann,adult,b2,crime,Two
                p2,Mr,Bo,child,b1,crime,One
                p2,Mr,Bo,child,b3,verse,Three
                """)
            .ofBooks(4, new int[] {0});
    assertThat(log.title(), is(Optional.of("description")));
    assertThat(log.isOfBook("category"), is(false));
    assertThat(log.isOfBook("genre"), is(true));
  }
}
