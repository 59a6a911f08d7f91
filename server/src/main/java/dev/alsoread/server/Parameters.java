package dev.alsoread.server;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.alsoread.pipelines.internal.jobs.serve.BadParameter;
import dev.alsoread.pipelines.internal.jobs.serve.ListQuery;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.transforms.views.Repeats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/** A request's parameters, from its query and from any JSON body. */
final class Parameters {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private final Route route;
  private final Map<String, List<String>> values = new HashMap<>();

  Parameters(Route route, @Nullable String query, byte[] body) {
    this.route = route;
    try {
      if (query != null) {
        UrlEncoded.decodeUtf8To(query, 0, query.length(), this::add);
      }
    } catch (IllegalArgumentException e) {
      throw new BadParameter("query", "The query must be percent-encoded UTF-8.");
    }
    if (body.length > 0) {
      addBody(body);
    }
  }

  private void addBody(byte[] body) {
    JsonNode object;
    try {
      object = JSON.readTree(body);
    } catch (IOException e) {
      object = MissingNode.getInstance();
    }
    if (!object.isObject()) {
      throw new BadParameter(
          "body", "The body must be one JSON object, such as {\"book\":[\"A\",\"B\"]}.");
    }
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      listOf(field.getKey()); // An empty among is no book, and not all.
      for (JsonNode value :
          field.getValue().isArray() ? field.getValue() : List.of(field.getValue())) {
        if (!value.isTextual() && !value.isIntegralNumber()) {
          throw new BadParameter(
              field.getKey(),
              field.getKey() + " must be a string, a whole number or an array of those.");
        }
        add(field.getKey(), value.asText());
      }
    }
  }

  /** PHP writes a list as book[0]=A, and jQuery adds _ to get past caches. */
  private void add(String given, String value) {
    String name = StringUtils.substringBefore(given, '[');
    if (name.equals("_")) {
      return;
    }
    List<String> list = listOf(name);
    int most =
        switch (name) {
          case "top", "repeats", "q" -> 1;
          case "where" -> Limits.TESTS;
          default -> Limits.IDS;
        };
    if (list.size() == most) {
      throw new BadParameter(name, name + " takes at most " + Words.count(most, "value") + ".");
    }
    if (value.length() > Limits.TEXT_LENGTH) {
      throw new BadParameter(
          name,
          "A value of "
              + name
              + " has at most "
              + Words.count(Limits.TEXT_LENGTH, "character")
              + ".");
    }
    list.add(value);
  }

  private List<String> listOf(String name) {
    if (!route.parameters.contains(name)) {
      throw new BadParameter(
          name,
          route.template
              + " has no parameter "
              + Words.quote(name)
              + ". It takes "
              + String.join(", ", route.parameters)
              + ".");
    }
    return values.computeIfAbsent(name, unused -> new ArrayList<>());
  }

  List<String> all(String name) {
    return values.getOrDefault(name, List.of());
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  String only(String name) {
    if (all(name).size() != 1) {
      throw new BadParameter(name, route.template + " takes exactly one " + name + ".");
    }
    return all(name).get(0);
  }

  int top() {
    int top = has("top") ? NumberUtils.toInt(only("top"), 0) : 10;
    if (top < 1 || top > Limits.TOP) {
      throw new BadParameter("top", "top must be a whole number from 1 to " + Limits.TOP + ".");
    }
    return top;
  }

  ListQuery query() {
    return new ListQuery(
        all("book"),
        top(),
        all("exclude"),
        has("among") ? all("among") : null,
        all("where"),
        has("repeats") ? repeats() : null);
  }

  private Repeats repeats() {
    return Arrays.stream(Repeats.values())
        .filter(repeats -> repeats.name().equalsIgnoreCase(only("repeats")))
        .findFirst()
        .orElseThrow(() -> new BadParameter("repeats", "repeats must be never, mixed or only."));
  }
}
