package dev.alsoread.pipelines.internal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.storage.Location;
import dev.alsoread.transforms.internal.packed.Bytes;
import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/** Gives a Parquet column's values as the text that a CSV export would have. Null is empty. */
final class ParquetColumn {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  private final ColumnReader reader;
  private final PrimitiveType type;
  private final int presentLevel;
  private final boolean isList;
  private final boolean isText;
  private final CharsetDecoder utf8 = UTF_8.newDecoder();

  ParquetColumn(ColumnReader reader) {
    this.reader = reader;
    type = reader.getDescriptor().getPrimitiveType();
    presentLevel = reader.getDescriptor().getMaxDefinitionLevel();
    isList = reader.getDescriptor().getMaxRepetitionLevel() > 0;
    isText =
        type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.BINARY
            && !(type.getLogicalTypeAnnotation()
                instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation);
  }

  static void checkReadable(Type field, Location file) {
    List<ColumnDescriptor> leaves = new MessageType("", field).getColumns();
    if (leaves.size() != 1 || leaves.get(0).getMaxRepetitionLevel() > 1) {
      throw new Refusal(
          "The column "
              + Words.quote(field.getName())
              + " of "
              + file
              + " is nested. Only plain values and lists of them can be read; export the file"
              + " without it.");
    }
  }

  /** Appends the next row's value; a list's are joined with '|'. */
  void readInto(Bytes cell) throws IOException {
    while (true) {
      if (reader.getCurrentDefinitionLevel() == presentLevel) {
        cell.write((isList ? quotedIfNeeded(value()) : value()).getBytes(UTF_8));
      }
      reader.consume();
      if (!isList || reader.getCurrentRepetitionLevel() == 0) {
        return;
      }
      cell.write('|');
    }
  }

  private static String quotedIfNeeded(String item) {
    return StringUtils.containsAny(item, "|\"\r\n") ? '"' + item.replace("\"", "\"\"") + '"' : item;
  }

  private String value() throws CharacterCodingException {
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> Boolean.toString(reader.getBoolean());
      case INT32 -> type.stringifier().stringify(reader.getInteger());
      case INT64 -> type.stringifier().stringify(reader.getLong());
      case FLOAT -> NumberOutput.toString(reader.getFloat(), true);
      case DOUBLE -> NumberOutput.toString(reader.getDouble(), true);
      case INT96 ->
          legacyTimestamp(reader.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN));
      case BINARY, FIXED_LEN_BYTE_ARRAY ->
          isText
              ? utf8.decode(reader.getBinary().toByteBuffer()).toString()
              : type.stringifier().stringify(reader.getBinary());
    };
  }

  /** Spark's default: nanoseconds of the day, then the Julian day. */
  private static String legacyTimestamp(ByteBuffer value) {
    long nanos = value.getLong();
    return Instant.EPOCH
        .plus(Duration.ofDays(value.getInt() - JULIAN_DAY_OF_1970))
        .plusNanos(nanos)
        .toString();
  }
}
