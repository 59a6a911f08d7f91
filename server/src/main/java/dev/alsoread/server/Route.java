package dev.alsoread.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.alsoread.pipelines.internal.jobs.serve.BadParameter;
import java.net.URLDecoder;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The API's paths, and the parameters that each takes. */
@SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
enum Route {
  PAGE("/v1/books/{id}/similar", "top exclude among where"),
  /** For the ids "." and "..", which a browser drops from a path. */
  PAGE_BY_QUERY("/v1/similar", "book top exclude among where"),
  SHELF("/v1/recommend", "book top exclude among where"),
  CART("/v1/cart", "book top exclude among where"),
  POPULAR("/v1/popular", "top exclude among where"),
  USER("/v1/users/{id}/recommend", "book repeats top exclude among where"),
  BOOKS("/v1/books", "q book top"),
  HEALTH("/health", ""),
  METRICS("/metrics", ""),
  /** The page's files, and any path that is unknown. */
  FILES("files", "");

  private static final List<Route> ALL = List.of(values());

  final String template;
  final List<String> parameters;
  private final String start;
  private final String end;

  Route(String template, String parameters) {
    this.template = template;
    this.parameters = List.of(StringUtils.split(parameters));
    start = StringUtils.substringBefore(template, "{id}");
    end = StringUtils.substringAfter(template, "{id}");
  }

  /** The path is as it was sent, since a decoded one cannot tell a slash in an id from another. */
  static Route of(String path) {
    for (Route route : ALL) {
      if (route.end.isEmpty() ? path.equals(route.start) : route.hasId(path)) {
        return route;
      }
    }
    return FILES;
  }

  private boolean hasId(String path) {
    return path.startsWith(start)
        && path.endsWith(end)
        && path.indexOf('/', start.length()) == path.length() - end.length()
        && path.length() > start.length() + end.length();
  }

  String idIn(String path) {
    String id = path.substring(start.length(), path.length() - end.length());
    try {
      return URLDecoder.decode(id.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw new BadParameter("id", "An id must be percent-encoded UTF-8.");
    }
  }

  boolean takesPost() {
    return !parameters.isEmpty();
  }
}
