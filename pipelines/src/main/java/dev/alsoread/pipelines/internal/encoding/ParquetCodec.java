package dev.alsoread.pipelines.internal.encoding;

import dev.alsoread.transforms.internal.packed.Bytes;
import dev.alsoread.transforms.internal.packed.Slice;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.beam.sdk.io.parquet.ParquetIO;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/** Parquet through Beam's ParquetIO sink. Until they are sorted, rows are in Avro's binary form. */
final class ParquetCodec implements Codec {
  private static final int ROW_GROUP_BYTES = 32 << 20;

  private final Schema schema;
  private @Nullable BinaryEncoder encoder;

  private ParquetCodec(Schema schema) {
    this.schema = schema;
  }

  /** Typed as the interface, so that Parquet's classes are not loaded for other formats. */
  static Codec of(ResultShape table) {
    // Avro allows only these characters in a name.
    List<String> names =
        ResultShape.distinct(
            table.names().stream()
                .map(name -> name.replaceAll("[^A-Za-z0-9_]", "_").replaceFirst("^(?=\\d)", "_"))
                .toList());
    SchemaBuilder.FieldAssembler<Schema> fields = SchemaBuilder.record("row").fields();
    for (int column = 0; column < names.size(); column++) {
      SchemaBuilder.FieldTypeBuilder<Schema> type = fields.name(names.get(column)).type();
      fields =
          switch (table.columns().get(column).type()) {
            case TEXT -> type.optional().stringType();
            case COUNT -> type.longType().noDefault();
            case SCORE -> type.floatType().noDefault();
            case LIST -> type.array().items().stringType().noDefault();
          };
    }
    return new ParquetCodec(fields.endRecord());
  }

  @Override
  public void encode(ResultRow row, Bytes out) throws IOException {
    BinaryEncoder avro = EncoderFactory.get().directBinaryEncoder(out, encoder);
    encoder = avro;
    for (Cell cell : row.cells) {
      switch (cell.type) {
        case TEXT -> {
          avro.writeIndex(cell.isMissing ? 0 : 1);
          if (!cell.isMissing) {
            write(cell.text, avro);
          }
        }
        case COUNT -> avro.writeLong(cell.number);
        case SCORE -> avro.writeFloat(cell.score);
        case LIST -> {
          avro.setItemCount(cell.items.size());
          for (int i = 0; i < cell.items.size(); i++) {
            write(cell.item(i), avro);
          }
          avro.writeArrayEnd();
        }
      }
    }
  }

  private static void write(Slice text, BinaryEncoder avro) throws IOException {
    avro.writeBytes(text.array(), text.from(), text.length());
  }

  @Override
  public RowFile open(OutputStream out) throws IOException {
    ParquetIO.Sink sink =
        ParquetIO.sink(schema)
            .withConfiguration(Map.of("parquet.avro.write-old-list-structure", "false"))
            .withRowGroupSize(ROW_GROUP_BYTES);
    sink.open(Channels.newChannel(CloseShieldOutputStream.wrap(out)));
    DatumReader<GenericRecord> records = new GenericDatumReader<>(schema);
    return new RowFile() {
      private @Nullable BinaryDecoder decoder;

      @Override
      public void write(Slice row) throws IOException {
        decoder =
            DecoderFactory.get().binaryDecoder(row.array(), row.from(), row.length(), decoder);
        while (!decoder.isEnd()) {
          sink.write(records.read(null, decoder));
        }
      }

      @Override
      public void close() throws IOException {
        try (out) {
          sink.flush();
        }
      }
    };
  }
}
