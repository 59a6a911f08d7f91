package dev.alsoread.pipelines.internal.formats;

import dev.alsoread.pipelines.internal.storage.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.ParquetRuntimeException;
import org.apache.parquet.column.ColumnReadStore;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/**
 * Parquet, read a column at a time with the reader that Beam's ParquetIO is built on. ParquetIO
 * itself emits an element for each row, which costs more on the Direct runner than all the rest of
 * a job.
 */
public record ParquetFile(Location.Entry entry, List<String> columns) implements TableFile {

  public static TableFile probe(Location.Entry entry) throws IOException {
    try (ParquetFileReader reader = open(entry)) {
      return new ParquetFile(
          entry,
          reader.getFileMetaData().getSchema().getFields().stream().map(Type::getName).toList());
    }
  }

  private static ParquetFileReader open(Location.Entry entry) throws IOException {
    try {
      return ParquetFileReader.open(
          new ParquetSource(entry),
          ParquetReadOptions.builder().usePageChecksumVerification().build());
    } catch (RuntimeException notParquet) {
      throw new IOException("it is not a whole Parquet file", notParquet);
    }
  }

  @Override
  public boolean hasHeader() {
    return true;
  }

  @Override
  public String describe() {
    return "Parquet";
  }

  @Override
  public String positionName() {
    return "row";
  }

  private List<BlockMetaData> rowGroups() throws IOException {
    try (ParquetFileReader reader = open(entry)) {
      return reader.getRowGroups();
    }
  }

  /** Dictionaries hide how much a column expands, so its least and greatest values stand in. */
  @Override
  public long plainSize(long limit) throws IOException {
    return rowGroups().stream()
        .flatMap(group -> group.getColumns().stream())
        .mapToLong(
            chunk -> {
              Statistics<?> range = chunk.getStatistics();
              int width =
                  range != null && range.hasNonNullValue()
                      ? Math.max(range.getMinBytes().length, range.getMaxBytes().length)
                      : 64;
              return Math.max(
                  chunk.getTotalUncompressedSize(), chunk.getValueCount() * (width + 1));
            })
        .sum();
  }

  @Override
  public List<Split> cut(long splitBytes) throws IOException {
    List<BlockMetaData> groups = rowGroups();
    List<Split> splits = new ArrayList<>();
    long row = 1;
    for (int from = 0, to = 0; from < groups.size(); from = to) {
      long first = row;
      for (long bytes = 0; to < groups.size() && bytes < splitBytes; to++) {
        bytes += groups.get(to).getCompressedSize();
        row += groups.get(to).getRowCount();
      }
      splits.add(new Split(from, to, first));
    }
    return splits;
  }

  @Override
  public void read(Split split, BitSet needed, Fields.Handler handler) throws IOException {
    try (ParquetFileReader reader = open(entry)) {
      MessageType all = reader.getFileMetaData().getSchema();
      int[] chosen = needed.stream().filter(column -> column < columns.size()).toArray();
      MessageType schema =
          new MessageType(all.getName(), Arrays.stream(chosen).mapToObj(all::getType).toList());
      schema.getFields().forEach(field -> ParquetColumn.checkReadable(field, entry.location()));
      reader.setRequestedSchema(schema);
      Fields fields = new Fields();
      fields.position = split.firstPosition();
      for (int group = (int) split.from(); group < split.to(); group++) {
        if (reader.getRowGroups().get(group).getRowCount() > 0) {
          PageReadStore pages = reader.readRowGroup(group);
          ColumnReadStore store =
              new ColumnReadStoreImpl(
                  pages,
                  new DummyRecordConverter(schema).getRootConverter(),
                  schema,
                  reader.getFileMetaData().getCreatedBy());
          readRows(
              pages.getRowCount(),
              chosen,
              schema.getColumns().stream()
                  .map(column -> new ParquetColumn(store.getColumnReader(column)))
                  .toList(),
              fields,
              handler);
        }
      }
    } catch (ParquetRuntimeException damaged) {
      throw new IOException(damaged.getMessage(), damaged);
    }
  }

  private void readRows(
      long count, int[] chosen, List<ParquetColumn> readers, Fields fields, Fields.Handler handler)
      throws IOException {
    for (long row = 0; row < count; row++, fields.position++) {
      fields.cells.clear();
      for (int column = 0, next = 0; column < columns.size(); column++) {
        if (next < chosen.length && chosen[next] == column) {
          readers.get(next++).readInto(fields.cells.tail());
        }
        fields.cells.endText();
      }
      handler.row(fields);
    }
  }
}
