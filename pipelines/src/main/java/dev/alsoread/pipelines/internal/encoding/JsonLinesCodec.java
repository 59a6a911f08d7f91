package dev.alsoread.pipelines.internal.encoding;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.alsoread.transforms.internal.packed.Bytes;
import dev.alsoread.transforms.internal.packed.Slice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** A JSON object on each line. */
final class JsonLinesCodec implements Codec {
  private final List<SerializedString> names;
  private final Bytes line = new Bytes();
  private final Slice view = new Slice();
  private final JsonGenerator json;

  JsonLinesCodec(ResultShape table) {
    names = table.names().stream().map(SerializedString::new).toList();
    try {
      json = new JsonFactory().createGenerator(line).setRootValueSeparator(null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void encode(ResultRow row, Bytes out) throws IOException {
    json.writeStartObject();
    for (int column = 0; column < row.cells.length; column++) {
      json.writeFieldName(names.get(column));
      write(row.cells[column]);
    }
    json.writeEndObject();
    json.flush();
    out.write(line.view(view));
    out.write('\n');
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
