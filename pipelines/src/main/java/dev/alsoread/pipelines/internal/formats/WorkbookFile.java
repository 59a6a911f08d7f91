package dev.alsoread.pipelines.internal.formats;

import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.storage.Location;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/**
 * One sheet of an Excel workbook, which is read whole by one worker.
 *
 * @param firstRow the number of the first row after any title and header
 */
public record WorkbookFile(
    Location.Entry entry, String sheet, long firstRow, List<String> columns, boolean hasHeader)
    implements TableFile {

  /** About how much larger a sheet's text is than its file. */
  private static final int PACKING = 10;

  /** The sheet that the layout names or numbers, or else the first that is shown. */
  public static WorkbookFile of(Location.Entry entry, Layout layout) throws IOException {
    try (ReadableWorkbook book = open(entry)) {
      List<String> names = book.getSheets().map(Sheet::getName).toList();
      String wanted = layout.sheet();
      Optional<String> name =
          wanted == null
              ? book.getSheets()
                  .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                  .map(Sheet::getName)
                  .findFirst()
              : names.stream()
                  .filter(wanted::equalsIgnoreCase)
                  .findFirst()
                  .or(() -> book.getSheet(NumberUtils.toInt(wanted, 0) - 1).map(Sheet::getName));
      if (name.isEmpty()) {
        throw new BadCall(
            layout.option("sheet")
                + ": "
                + entry.location()
                + " has no such sheet. Choose from "
                + Words.quoteAll(names)
                + ".");
      }
      return new WorkbookFile(entry, name.get(), layout.skipLines() + 1L, List.of(), false);
    }
  }

  private static ReadableWorkbook open(Location.Entry entry) throws IOException {
    try (InputStream in = entry.location().read()) {
      return new ReadableWorkbook(in, new ReadingOptions(true, true));
    } catch (IOException | RuntimeException e) {
      throw new IOException("it is not a whole Excel workbook", e);
    }
  }

  @Override
  public String describe() {
    return "the sheet " + Words.quote(sheet) + (hasHeader ? ", with a header" : ", no header");
  }

  @Override
  public String positionName() {
    return "row";
  }

  @Override
  public long plainSize(long limit) {
    return PACKING * entry.size();
  }

  @Override
  public List<Split> cut(long splitBytes) {
    return List.of(new Split(firstRow, Long.MAX_VALUE, firstRow));
  }

  /** A split is a range of row numbers. */
  @Override
  public void read(Split split, BitSet needed, Fields.Handler handler) throws IOException {
    Fields fields = new Fields();

    try (ReadableWorkbook book = open(entry);
        Stream<Row> rows = book.findSheet(sheet).orElseThrow().openStream()) {
      SheetCells cells = new SheetCells();
      Iterator<Row> each = rows.takeWhile(row -> row.getRowNum() < split.to()).iterator();
      while (each.hasNext()) {
        Row row = each.next();
        if (row.getRowNum() >= split.from()) {
          fields.position = row.getRowNum();
          fields.cells.clear();
          for (int column = 0, width = widthOf(row); column < width; column++) {
            cells.add(row.getOptionalCell(column).orElse(null), fields);
          }
          handler.row(fields);
        }
      }
    } catch (ExcelReaderException e) {
      throw new IOException("it is not a whole Excel workbook", e);
    }
  }

  /** A sheet leaves out empty cells, or keeps them for their style, as it likes. */
  private int widthOf(Row row) {
    int width = row.getCellCount();
    while (width > 0 && row.getOptionalCell(width - 1).map(Cell::getText).orElse("").isEmpty()) {
      width--;
    }
    return Math.max(width, columns.size());
  }
}
