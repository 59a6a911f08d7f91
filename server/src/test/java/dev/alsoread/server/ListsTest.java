package dev.alsoread.server;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The replies are the batch jobs' lists. */
class ListsTest {
  private static final String LIBRARY =
      " --input=../src/examples/library/loans.csv --lookup=../src/examples/library/books.csv";
  private static final String SHOP =
      " --input=../src/examples/shop/orders.csv --lookup=../src/examples/shop/orders.csv";

  private static void assertSameLists(
      Served server, String job, String key, String path, int least) {
    List<JsonNode> lists =
        Served.batch("--nest --pipeline=" + job).lines().map(Served::json).toList();
    assertThat(lists, hasSize(greaterThanOrEqualTo(least)));
    for (JsonNode list : lists) {
      assertThat(server.items(path.replace("ID", list.get(key).asText())), is(list.get("items")));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " --workColumn=title,author --seriesColumn=series --volumeColumn=volume --maxPer=author:1"
            + " --offerWhere=stock>0 --lookupColumns=title,author"
      })
  void ofEveryBookAndUserOfTheLibrary(String rules) {
    try (Served server = new Served(LIBRARY + rules)) {
      assertSameLists(
          server, "similar-books" + LIBRARY + rules, "book", "/v1/books/ID/similar", 41);
      assertSameLists(server, "recommend" + LIBRARY + rules, "user", "/v1/users/ID/recommend", 200);
    }
  }

  @Test
  void ofTheShopsRepeatsAndCarts() {
    try (Served server = new Served(SHOP)) {
      assertSameLists(
          server,
          "recommend --repeats=mixed --top=3" + SHOP,
          "user",
          "/v1/users/ID/recommend?repeats=mixed&top=3",
          90);
      for (JsonNode page :
          Served.batch("--pipeline=similar-books --together --nest" + SHOP)
              .lines()
              .map(Served::json)
              .toList()) {
        JsonNode cart = server.items("/v1/cart?book=" + page.get("book").asText());
        assertThat(cart.findValues("book"), is(page.findValues("similar_book")));
        assertThat(cart.findValues("score"), is(page.findValues("score")));
      }
    }
  }

  @Test
  void aRequestsTestIsTheRuleOfABatchJob() {
    String shown = LIBRARY + " --lookupColumns=stock";
    try (Served server = new Served(shown)) {
      assertSameLists(
          server,
          "recommend --offerWhere=stock>1" + shown,
          "user",
          "/v1/users/ID/recommend?where=stock%3E1",
          200);
    }
  }
}
