package dev.alsoread.server;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.alsoread.pipelines.internal.jobs.serve.ListQuery;
import dev.alsoread.pipelines.internal.jobs.serve.Snapshot;
import java.util.Map;
import java.util.Optional;

/** Answers the API's questions from one snapshot. */
final class Lists {
  private static final long CACHED_BYTES = 32 << 20;

  final Snapshot snapshot;

  /** Most requests are for a few books' pages, which are the same for everyone. */
  private final Cache<Page, byte[]> pages =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CACHED_BYTES)
          .<Page, byte[]>weigher((page, json) -> 200 + 2 * page.book.length() + json.length)
          .build();

  private record Page(String book, int top) {}

  /** One list took too long. */
  static final class Late extends RuntimeException {
    Late() {
      super(null, null, false, false);
    }
  }

  Lists(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** The reply, if it takes no work. */
  Optional<Reply> cached(Route route, String path, Parameters parameters) {
    return (route == Route.PAGE || route == Route.PAGE_BY_QUERY) && parameters.query().isPlain()
        ? Optional.ofNullable(
                pages.getIfPresent(new Page(bookOf(route, path, parameters), parameters.top())))
            .map(Reply::json)
        : Optional.empty();
  }

  private static String bookOf(Route route, String path, Parameters parameters) {
    return route == Route.PAGE ? route.idIn(path) : parameters.only("book");
  }

  Reply answer(Route route, String path, Parameters parameters) {
    long deadline = System.nanoTime() + Limits.WORK.toNanos();
    Runnable watch =
        () -> {
          if (System.nanoTime() - deadline > 0) {
            throw new Late();
          }
        };
    ListQuery query = parameters.query();
    return switch (route) {
      case PAGE, PAGE_BY_QUERY -> page(bookOf(route, path, parameters), query, watch);
      case SHELF, POPULAR -> Reply.json(snapshot.forShelf(query, watch));
      case CART -> Reply.json(snapshot.forCart(query, watch));
      case USER -> Reply.json(snapshot.forUser(route.idIn(path), query, watch));
      case BOOKS ->
          Reply.json(
              Map.of(
                  "items",
                  parameters.has("book")
                      ? snapshot.describe(query.books())
                      : snapshot.search(
                          parameters.has("q") ? parameters.only("q") : "", query.top())));
      case HEALTH, METRICS, FILES -> throw new IllegalArgumentException(route + " is no list");
    };
  }

  private Reply page(String book, ListQuery query, Runnable watch) {
    byte[] json = snapshot.page(book, query, watch);
    if (query.isPlain()) {
      pages.put(new Page(book, query.top()), json);
    }
    return Reply.json(json);
  }
}
