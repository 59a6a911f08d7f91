package dev.alsoread.pipelines.internal.formats;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * A JSON object on each line. The columns are the keys of the first rows. A number keeps its
 * spelling, null is empty, and a list or an object is its JSON.
 */
public record JsonLinesFile(TextFile text, Split body, List<String> columns) implements TextTable {
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  public static Optional<TableFile> probe(TextFile text, Split body, byte[] head)
      throws IOException {
    List<String> lines =
        new String(head, text.streamCharset()).lines().filter(line -> !line.isBlank()).toList();
    Set<String> keys = new LinkedHashSet<>();
    for (String line : lines) {
      try {
        parse(line, (key, value) -> keys.add(key));
      } catch (JsonProcessingException e) {
        // It is reported as a bad row when the file is read.
      }
    }
    if (keys.isEmpty() && !lines.isEmpty()) {
      throw new Refusal(
          text.entry().location()
              + " is not JSON Lines, which has one whole object on each line. `jq -c '.[]'` makes"
              + " that of a JSON array.");
    }
    return lines.isEmpty()
        ? Optional.empty()
        : Optional.of(new JsonLinesFile(text, body, List.copyOf(keys)));
  }

  private static void parse(String line, BiConsumer<String, String> field) throws IOException {
    try (JsonParser json = JSON.createParser(line)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        throw new JsonParseException(json, "no object");
      }
      while (json.nextToken() == JsonToken.FIELD_NAME) {
        String key = json.currentName();
        JsonToken token = json.nextToken();
        if (token.isStructStart()) {
          int from = (int) json.currentTokenLocation().getCharOffset();
          field.accept(
              key,
              line.substring(from, (int) json.skipChildren().currentLocation().getCharOffset()));
        } else {
          field.accept(key, token == JsonToken.VALUE_NULL ? "" : json.getText());
        }
      }
      if (json.nextToken() != null) {
        throw new JsonParseException(json, "more than one value");
      }
    }
  }

  @Override
  public boolean hasHeader() {
    return true;
  }

  @Override
  public String describe() {
    return "JSON Lines, " + text.describe();
  }

  @Override
  public void read(Split split, BitSet needed, Fields.Handler handler) throws IOException {
    // A key that the first rows lack is only a loss where every column is carried over.
    boolean refusesNewKeys = needed.get(columns.size()) && !text.layout().allowRaggedRows();
    Fields fields = new Fields();
    Map<String, String> values = new LinkedHashMap<>();
    text.readLines(
        split,
        (line, number) -> {
          values.clear();
          try {
            if (!line.isBlank()) {
              parse(line, values::put);
            }
          } catch (IOException e) {
            handler.invalid(number, "not one JSON object with distinct keys", line);
            return;
          }
          fields.position = number;
          fields.raw = () -> line;
          fields.cells.clear();
          columns.forEach(
              column -> fields.cells.add(Slice.of(requireNonNullElse(values.remove(column), ""))));
          if (refusesNewKeys && !values.isEmpty()) {
            handler.invalid(
                number,
                "the key "
                    + Words.quote(values.keySet().iterator().next())
                    + " is in none of the first rows",
                line);
          } else {
            handler.row(fields);
          }
        });
  }
}
