package dev.alsoread.pipelines;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.summingInt;
import static java.util.stream.Collectors.toSet;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A shop's order export: guests, returns, repeats and carts. */
class ShopTest extends Calls {
  private static final String SHOP =
      " --input=../src/examples/shop/orders.csv --where=StockCode!=POST";
  private static final String HEADER = "order_id,customer,status,date,sku,quantity,country\n";
  private static final String NAMED =
      " --input=@orders.csv --orderColumn=order_id --quantityColumn=quantity --where=status=paid"
          + " --withoutUsers=@gone.txt";

  /** {@code user} is empty for a guest. */
  private record Line(
      String order,
      String user,
      boolean isPaid,
      int day,
      String book,
      int quantity,
      String country) {
    String buyer() {
      return user.isEmpty() ? "guest " + order : user;
    }
  }

  /** Writes random orders as shops export them, shuffled, and returns the lines that count. */
  private List<Line> writeOrders(long seed, long shuffle) {
    Random random = new Random(seed);
    List<Line> lines = new ArrayList<>();
    List<String> rows = new ArrayList<>();
    for (int order = 0; order < 90; order++) {
      String user = random.nextInt(4) == 0 ? "" : "u" + random.nextInt(12);
      boolean isPaid = random.nextInt(8) > 0;
      int day = 1 + random.nextInt(28);
      String country = "C" + random.nextInt(3);
      for (int i = 0, size = 1 + random.nextInt(4); i < size; i++) {
        Line line =
            new Line(
                "#" + order,
                user,
                isPaid,
                day,
                "b" + random.nextInt(9),
                random.nextInt(6) - 2 + random.nextInt(2),
                country);
        lines.add(line);
        String first = "%s,%s,2025-03-%02d".formatted(user, isPaid ? "paid" : "void", day);
        rows.add(
            String.join(
                    ",",
                    line.order,
                    i == 0 ? first : ",,",
                    line.book,
                    "" + line.quantity,
                    i == 0 ? country : "")
                + "\n");
      }
    }
    Collections.shuffle(rows, new Random(shuffle));
    write("orders.csv", HEADER + String.join("", rows));
    write("gone.txt", "u3\n");
    List<Line> paid =
        lines.stream().filter(line -> line.isPaid && !line.user.equals("u3")).toList();
    Map<List<String>, Integer> net =
        paid.stream()
            .collect(
                groupingBy(line -> List.of(line.buyer(), line.book), summingInt(Line::quantity)));
    return paid.stream()
        .filter(line -> line.quantity > 0 && net.get(List.of(line.buyer(), line.book)) > 0)
        .toList();
  }

  private Set<String> cells(String call, int... columns) {
    return parse(output(call)).stream()
        .skip(1)
        .map(row -> Arrays.stream(columns).mapToObj(row::get).collect(joining(" ")))
        .collect(toSet());
  }

  private static Set<String> counted(Stream<String> keys) {
    return keys.collect(groupingBy(key -> key, counting())).entrySet().stream()
        .map(count -> count.getKey() + " " + count.getValue())
        .collect(toSet());
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void returnsGuestsAndRepeatsAgreeWithAPlainProgram(long seed) {
    List<Line> bought = writeOrders(seed, seed);
    Set<String> own =
        bought.stream()
            .filter(line -> !line.user.isEmpty())
            .map(line -> line.user + " " + line.book)
            .collect(toSet());

    assertThat(cells("--pipeline=co-readers" + NAMED, 0, 1), is(own));
    assertThat(
        cells("--pipeline=recommend --repeats=only --minShared=1" + NAMED, 0, 2, 4),
        is(own.stream().map(pair -> pair + " again").collect(toSet())));
    assertThat(
        cells("--pipeline=popular --per=country --minShared=1" + NAMED, 0, 2, 4),
        is(
            counted(
                bought.stream()
                    .map(line -> List.of(line.country + " " + line.book, line.buyer()))
                    .distinct()
                    .map(pair -> pair.get(0)))));
    Collection<Set<String>> orders =
        bought.stream().collect(groupingBy(Line::order, mapping(Line::book, toSet()))).values();
    assertThat(
        cells("--pipeline=similar-books --together --measure=count --minShared=1" + NAMED, 0, 2, 4),
        is(
            counted(
                orders.stream()
                    .flatMap(
                        order ->
                            order.stream()
                                .flatMap(
                                    a ->
                                        order.stream()
                                            .filter(b -> !b.equals(a))
                                            .map(b -> a + " " + b))))));
  }

  @Test
  void aRepeatCountsTowardsWhatIsPopularLately() {
    write("log.csv", "user,book,time\n1,A,1\n1,A,3\n1,A,3\n2,A,2\n1,B,3\n2,B,2\n");

    assertThat(
        rows("--pipeline=popular --input=@log.csv --timeColumn=time --halfLife=1"),
        contains("1,A,1.75,2", "2,B,1.5,2"));
  }

  @Test
  void theBytesAreTheSameInAnyOrderOfRowsFromASavedModelAndInAReplay() {
    String lists = " --repeats=mixed --top=4" + NAMED;
    writeOrders(4, 1);
    List<String> batch = output("--pipeline=recommend --nest" + lists).lines().toList();
    succeed("--pipeline=fit --output=@model/" + NAMED);
    writeOrders(4, 2);
    Map<String, String> last = new TreeMap<>();
    output("--pipeline=live --model=@model/" + lists)
        .lines()
        .forEach(list -> last.put(list.substring(0, list.indexOf(',')), list));

    assertThat(batch, hasItem(containsString("again")));
    assertThat(
        output("--pipeline=recommend --nest --model=@model/" + lists).lines().toList(), is(batch));
    assertThat(List.copyOf(last.values()), is(batch));
  }

  @Test
  void aFitWithAnOldModelKeepsItsWeightsAndSettings() throws IOException {
    String fit =
        "--pipeline=fit --overwrite --output=@model/ --lookup=../src/examples/shop/orders.csv";
    succeed(fit + SHOP + " --minShared=3 --maxShelf=9");
    Map<String, String> whole = snapshot("model");
    String pages = "--pipeline=similar-books --model=@model/";
    String before = output(pages);

    succeed(fit + SHOP + " --model=@model/");
    assertThat(snapshot("model").get("model.bin"), is(whole.get("model.bin")));
    succeed(fit + SHOP + " --model=@model/ --where=StockCode!=T06");
    assertThat(before, containsString(",T06,"));
    assertThat(output(pages), not(matchesPattern("(?s).*,T06,[^,]*,[1-9].*")));
    assertFails(
        1,
        fit + SHOP + " --model=@model/ --timeColumn=",
        "weights are for",
        "next",
        "fit it whole");
    assertFails(
        1,
        "--pipeline=fit --output=@new/ --model=src/test/resources/stored/1/model "
            + LOANS
            + " "
            + TITLES,
        "format 1",
        "Fit it whole");
  }

  @ParameterizedTest
  @CsvSource({
    "users, recommend --top=1",
    "repeats, recommend --top=1 --repeats=mixed",
    "pages, similar-books --top=2",
    "carts, similar-books --top=2 --together"
  })
  void aModelOfFormat2StillGivesItsLists(String lists, String call) throws IOException {
    String stored = "src/test/resources/stored/2/";
    String log = call.startsWith("recommend") ? " --input=../src/examples/shop/orders.csv" : "";

    assertThat(
        output("--pipeline=" + call + " --model=" + stored + "model" + log),
        is(Files.readString(Path.of(stored + lists + ".csv"))));
  }

  @Test
  void aHistoryCountsButGetsNoListAndItsPurchaseCanBeReturned() {
    write("old.csv", "user,book,quantity\n1,A,1\n1,B,2\n2,A,1\n2,B,1\n3,A,1\n3,C,1\n2,C,1\n");
    write("new.csv", "user,book,quantity\n1,A,-1\n1,B,-1\n");
    String call = "--pipeline=recommend --input=@new.csv --history=@old.csv --repeats=mixed";

    assertThat(cells(call, 0, 2), containsInAnyOrder("1 B", "1 C"));
    succeed("--pipeline=fit --input=@old.csv --output=@model/");
    List<String> replay =
        output(call.replace("recommend", "live") + " --model=@model/").lines().toList();
    assertThat(replay.get(1) + "\n", is(output(call + " --model=@model/ --nest")));
  }

  @Test
  void theAccountHasTheRowsThatFollowedTheirOrder() throws IOException {
    write(
        "orders.csv",
        HEADER
            + "1,a,paid,,A,1,\n"
            + "1,,,,B,1,\n"
            + "2,b,void,,A,1,\n"
            + "2,,,,B,1,\n"
            + "3,u3,paid,,A,1,\n"
            + "3,,,,C,1,\n"
            + "4,,paid,,A,1,\n");
    write("gone.txt", "u3\n");
    succeed("--pipeline=popular --summary=@run.json" + NAMED);

    assertThat(json("run.json").findValue("filtered").asInt(), is(4));
    assertThat(json("run.json").findValue("rowsForgotten").asInt(), is(2));
    assertThat(json("run.json").findValue("guestRows").asInt(), is(1));
  }

  @Test
  void noRowOfAForgottenCustomersOrderIsQuoted() throws IOException {
    write(
        "orders.csv",
        HEADER
            + "1,a,paid,,A,1,\n"
            + "2,u3,paid,,A,1,\n"
            + "2,,,,,secret,\n"
            + "2,,,,B,secret,\n"
            + "2,,secret\n"
            + "3,b,paid,,A,1,\n");
    write("gone.txt", "u3\n");

    assertThat(
        succeed("--pipeline=shelves --rejects=@bad.csv --summary=@run.json" + NAMED).err()
            + read("bad.csv")
            + read("run.json"),
        allOf(containsString("not shown"), not(containsString("secret"))));
  }

  @Test
  void wooCommercesCustomer0IsAGuestAndALineWithNoProductIsNoDamage() {
    write(
        "woo.csv",
        "Order Number,Customer User ID,SKU,Item #,Quantity\n1,0,A,1,1\n2,0,B,1,1\n3,7,A,1,1\n"
            + "3,7,,2,1\n".repeat(20));

    assertThat(
        cells("--pipeline=recommend --repeats=only --input=@woo.csv", 0, 2), contains("7 A"));
  }

  @Test
  void aCellOfALaterLineIsNotItsOrders() {
    write("log.csv", "order,user,book,returned\n1,a,A,\n1,a,B,yes\n1,a,C,\n");

    assertThat(
        cells("--pipeline=co-readers --input=@log.csv --orderColumn=order --where=returned=", 1),
        containsInAnyOrder("A", "C"));
  }

  @Test
  void anOrderOfAThousandLinesDoesNotDrownTheSmallOnes() {
    StringBuilder log = new StringBuilder("order_id,user,book\n");
    for (int order = 0; order < 6; order++) {
      log.append("large%d,dealer%d,tea\n".formatted(order, order));
      for (int line = 0; line < 1000; line++) {
        log.append("large%d,dealer%d,x%d\n".formatted(order, order, line));
      }
    }
    log.append("s1,a,tea\ns1,a,pot\ns2,b,tea\ns2,b,pot\ns3,,tea\ns3,,pot\n");
    write("log.csv", log.toString());

    assertThat(
        rows("--pipeline=similar-books --together --top=1 --neighbours=20 --input=@log.csv"),
        hasItem(matchesPattern("tea,1,pot,.*,3,readers")));
  }

  @Test
  void togetherNeedsOneOrderAndSeveralPeople() {
    write(
        "log.csv",
        "user,book,time\n1,A,1\n1,B,1\n1,C,2\n2,A,3\n2,B,3\n2,C,4\n3,A,5\n3,D,5\n3,A,6\n3,D,6\n");

    assertThat(
        cells("--pipeline=similar-books --together --input=@log.csv", 0, 2),
        containsInAnyOrder("A B", "B A"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--lists=carts", "--lists=carts --together", "--repeats=mixed --split=last"})
  void autoBeatsPopularityOnTheExample(String lists) {
    List<List<String>> table = parse(output("--pipeline=evaluate --top=3 " + lists + SHOP));

    assertThat(
        Double.parseDouble(table.get(2).get(4)),
        greaterThan(2 * Double.parseDouble(table.get(1).get(4))));
  }

  @Test
  void aRunNamesRepeatsWhenTheyAreMany() {
    assertThat(warnings("--pipeline=evaluate" + SHOP), containsString("--repeats=mixed"));
  }

  @Test
  void popularPerTakesAColumnOfTheLookupIfTheLogLacksIt() {
    write("log.csv", "user,book\n1,A\n2,A\n3,A\n1,B\n2,B\n1,C\n2,C\n");
    write("books.csv", "book,title,shelf\nA,a,x\nB,b,y\nC,c,x\n");
    String call = "--pipeline=popular --input=@log.csv --lookup=@books.csv --per=";

    assertThat(
        output(call + "shelf").lines().toList(),
        contains(
            "shelf,rank,book,score,readers,book_title",
            "x,1,A,3,3,a",
            "x,2,C,2,2,c",
            "y,1,B,2,2,b"));
    assertFails(2, call + "floor", "--per", "'floor'");
    assertFails(2, "--pipeline=popular --input=@log.csv --per=shelf", "--per", "--lookup");
  }

  @Test
  void mistakesAreNamed() {
    write("log.csv", "user,book,kind,n\n1,A,buy,two\n");

    assertFails(
        2,
        "--pipeline=recommend --input=@log.csv --kindColumn=kind --target=buy --offerAgain=buy",
        "--offerAgain",
        "--repeats");
    assertFails(
        1, "--pipeline=recommend --input=@log.csv --kindColumn=kind --offerAgain=buy", "repeats");
    assertFails(1, "--pipeline=popular --input=@log.csv --quantityColumn=n", "'two' is no number");
    assertFails(
        1,
        "--pipeline=recommend --repeats=only --model=src/test/resources/stored/1/model " + LOANS,
        "Fit it again");
  }
}
