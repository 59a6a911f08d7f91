package dev.alsoread.pipelines.internal.tables.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.alsoread.pipelines.internal.tables.Cell;
import dev.alsoread.pipelines.internal.tables.Codec;
import dev.alsoread.pipelines.internal.tables.ResultRow;
import dev.alsoread.pipelines.internal.tables.ResultShape;
import dev.alsoread.transforms.internal.engine.packed.Bytes;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.lang3.function.Failable;

/** A JSON object on each line. */
public final class JsonLinesCodec implements Codec {
  private static final JsonFactory JSON = new JsonFactory();
  private static final String LIST_END = "]}\n";

  private final List<SerializedString> names;
  private final Bytes line = new Bytes();
  private final Slice view = new Slice();
  private final JsonGenerator json;

  private final ResultShape table;
  private final int[] outer;
  private final int[] inner;

  public JsonLinesCodec(ResultShape table) {
    this.table = table;
    outer = table.outer().stream().mapToInt(column -> column).toArray();
    inner = table.inner();
    names = table.names().stream().map(SerializedString::new).toList();
    try {
      json = JSON.createGenerator(line).setRootValueSeparator(null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** One nested list, which may be empty, with no line end. {@code head} has its outer columns. */
  public static byte[] list(ResultShape table, ResultRow head, Consumer<Consumer<ResultRow>> rows) {
    JsonLinesCodec codec = new JsonLinesCodec(table);
    Bytes out = new Bytes();
    try {
      rows.accept(Failable.asConsumer(row -> codec.encode(row, out)));
      if (out.size() == 0) {
        codec.startList(head, out);
        out.writeAscii(LIST_END);
      }
      codec.json.close(); // The next list reuses its buffers.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.truncate(out.size() - 1);
    return out.toArray();
  }

  /** The same with none of the outer columns. */
  public static byte[] items(ResultShape table, Consumer<Consumer<ResultRow>> rows) {
    JsonLinesCodec codec = new JsonLinesCodec(table);
    Bytes out = new Bytes();
    out.writeAscii("{\"" + ResultShape.ITEMS + "\":[");
    int start = out.size();
    rows.accept(
        Failable.asConsumer(
            row -> {
              out.writeAscii(out.size() > start ? "," : "");
              codec.writeObject(row, codec.inner, out);
            }));
    Failable.run(codec.json::close);
    out.writeAscii("]}");
    return out.toArray();
  }

  private void startList(ResultRow row, Bytes out) throws IOException {
    writeObject(row, outer, out);
    out.truncate(out.size() - 1);
    out.writeAscii(",\"" + ResultShape.ITEMS + "\":[");
  }

  @Override
  public void encode(ResultRow row, Bytes out) throws IOException {
    if (table.continues(row)) {
      out.truncate(out.size() - LIST_END.length());
      out.write(',');
    } else if (table.isNested()) {
      startList(row, out);
    }
    writeObject(row, inner, out);
    out.writeAscii(table.isNested() ? LIST_END : "\n");
  }

  private void writeObject(ResultRow row, int[] columns, Bytes out) throws IOException {
    json.writeStartObject();
    for (int column : columns) {
      json.writeFieldName(names.get(column));
      write(row.cells[column]);
    }
    json.writeEndObject();
    json.flush();
    out.write(line.view(view));
    line.clear();
  }

  private void write(Cell cell) throws IOException {
    if (cell.isMissing) {
      json.writeNull();
      return;
    }
    switch (cell.type) {
      case TEXT -> write(cell.text);
      case COUNT -> json.writeNumber(cell.number);
      case SCORE -> json.writeNumber(cell.scoreText());
      case LIST -> {
        json.writeStartArray();
        for (int i = 0; i < cell.items.size(); i++) {
          write(cell.item(i));
        }
        json.writeEndArray();
      }
    }
  }

  private void write(Slice text) throws IOException {
    json.writeUTF8String(text.array(), text.from(), text.length());
  }
}
