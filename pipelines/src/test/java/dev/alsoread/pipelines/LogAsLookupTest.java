package dev.alsoread.pipelines;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;

/** A lookup with many rows for each book, as a log has. */
class LogAsLookupTest extends Calls {
  private static final String POPULAR =
      "--pipeline=popular --minShared=1 --input=@log --lookup=@log";
  private static final String HEADER = "InvoiceNo,StockCode,Description,CustomerID,Shelf\n";
  private static final List<String> ROWS =
      List.of(
          "1,A,Mug,u1,top",
          "1,B,Tray,u1,low",
          "1,C,,u1,top",
          "2,A,Mug,u2,top",
          "2,B,Thé,u2,low",
          "3,A,damaged,u3,low",
          "3,B,NULL,u3,top",
          "4,A,,u4,",
          "5,A,,u4,",
          "6,A,,u4,",
          "6,B,NULL,u1,");

  private static String log(List<String> rows) {
    return HEADER + String.join("\n", rows) + "\n";
  }

  /** Each book of a popular list, with its last column. */
  private List<String> titles(String line, String... more) {
    List<List<String>> table = parse(output(line, more));
    int book = table.get(0).indexOf("book");
    return table.stream().map(row -> row.get(book) + "=" + row.get(row.size() - 1)).toList();
  }

  @Test
  void theTitleIsTheCommonestDescriptionInAnyOrderOfRows() throws IOException {
    write("log", log(ROWS));
    assertThat(
        titles(POPULAR + " --summary=@summary.json"),
        contains("book=book_title", "A=Mug", "B=Thé", "C="));
    assertThat(json("summary.json").findValue("lookup").findValue("read").asInt(), is(ROWS.size()));
    List<String> reversed = new ArrayList<>(ROWS);
    Collections.reverse(reversed);
    write("parts/1.csv", log(reversed.subList(0, 7)));
    write("parts/2.csv", log(reversed.subList(7, ROWS.size())));
    assertThat(
        titles("--pipeline=popular --minShared=1 --input=@log --lookup=@parts"),
        contains("book=book_title", "A=Mug", "B=Thé", "C="));
  }

  @Test
  void rulesReadTheCommonestValue() {
    write("log", log(ROWS));
    assertThat(
        titles(POPULAR + " --offerWhere=Shelf=top"), contains("book=book_title", "A=Mug", "C="));
  }

  @Test
  void aSavedModelAndAReplayTakeTitlesAndRulesFromALog() {
    write("log", log(ROWS));
    write("new", HEADER + "7,C,,u9,\n");
    succeed("--pipeline=fit --input=@log --lookup=@log --output=@model/");
    assertThat(
        output("--pipeline=similar-books --model=@model/ --lookup=@log"),
        allOf(containsString("Mug"), not(containsString("damaged"))));
    assertThat(
        output(
            "--pipeline=live --model=@model/ --input=@new --history=@log --lookup=@log"
                + " --offerWhere=Shelf=top"),
        allOf(containsString("Mug"), not(containsString("Thé"))));
  }

  @Test
  void theInputsLayoutApplies() {
    write("log", ("Orders\n" + log(ROWS)).replace(',', '~').getBytes(ISO_8859_1));
    assertThat(
        titles(POPULAR + " --delimiter=~ --encoding=ISO-8859-1 --skipLines=1"),
        contains("book=book_title", "A=Mug", "B=Thé", "C="));
  }

  @Test
  void aLogWithNoHeaderHasItsKeyWhereItsBookIs() {
    write("log", "1,2,Two\n2,2,Two\n2,1,One\n");
    assertThat(titles(POPULAR + " --lookupColumns=3"), contains("book=book_c3", "2=Two", "1=One"));
  }

  @Test
  void theInputsTableAppliesUnlessTheLookupHasItsOwn() throws SQLException {
    String url = "jdbc:sqlite:" + folder.resolve("shop.db");
    try (Connection database = DriverManager.getConnection(url);
        Statement sql = database.createStatement()) {
      sql.execute(
          "CREATE TABLE sales AS SELECT 'u1' customer, 'A' sku, 'Mug' description UNION SELECT"
              + " 'u2', 'A', 'Mug'");
      sql.execute("CREATE TABLE goods AS SELECT 'A' sku, 'Cup' title");
    }
    String line =
        "--pipeline=popular --minShared=1 --table=sales --input=" + url + " --lookup=" + url;
    assertThat(titles(line), contains("book=book_title", "A=Mug"));
    assertThat(titles(line + " --lookupTable=goods"), contains("book=book_title", "A=Cup"));
  }

  @Test
  void theInputsSheetAppliesUnlessTheFirstIsACatalogue() throws IOException {
    String line =
        "--pipeline=popular --minShared=1 --input=@shop.xlsx --lookup=@shop.xlsx --sheet=2";
    writeSheets("Month,Total\nMay,7", log(ROWS.subList(0, 1)));
    assertThat(titles(line), contains("book=book_title", "A=Mug"));
    writeSheets("sku,title\nA,Cup", log(ROWS.subList(0, 1)));
    assertThat(titles(line), contains("book=book_title", "A=Cup"));
  }

  private void writeSheets(String... tables) throws IOException {
    try (OutputStream out = Files.newOutputStream(folder.resolve("shop.xlsx"));
        Workbook workbook = new Workbook(out, "test", "1.0")) {
      for (int i = 0; i < tables.length; i++) {
        Worksheet sheet = workbook.newWorksheet("Sheet" + i);
        List<List<String>> rows = parse(tables[i]);
        for (int row = 0; row < rows.size(); row++) {
          for (int column = 0; column < rows.get(row).size(); column++) {
            sheet.value(row, column, rows.get(row).get(column));
          }
        }
      }
    }
  }

  @Test
  void forgottenUsersGiveNoTitleEvenWhereOnlyAnOrdersFirstRowNamesThem() throws IOException {
    write("log", log(ROWS) + "7,C,For Ann,ann,\n7,B,For Ann,,\n7,B,For Ann,,\n7,B,ragged,ann\n");
    write("gone", "ann\n");
    assertThat(
        titles(POPULAR + " --withoutUsers=@gone --summary=@summary.json"),
        contains("book=book_title", "A=Mug", "B=Thé", "C="));
    assertThat(json("summary.json").findValue("lookup").findValue("bad").asInt(), is(0));
  }

  @Test
  void aCustomersNameIsNoTitle() {
    write("log", "customer,name,sku\nu1,Ann,A\nu1,Ann,B\nu2,Bo,A\n");
    assertFails(2, POPULAR, "no column of it seems to hold its books' titles");
  }

  @Test
  void aCatalogueMayHaveADescriptionForATitleButNoRepeatedKey() {
    write("log", log(ROWS));
    String line = "--pipeline=popular --minShared=1 --input=@log --lookup=@goods";
    write("goods", "sku,description\nA,Cup\n");
    assertThat(titles(line), contains("book=book_title", "A=Cup", "B=", "C="));
    write("goods", "sku,title\nA,Cup\nA,Mug\n");
    assertFails(1, line, "more than one row of --lookup");
  }
}
