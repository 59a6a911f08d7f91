package dev.alsoread.pipelines.internal.formats;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.CharArrayReader;
import java.nio.CharBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits a {@link RowScanner}'s chunks into fields with FastCSV, without a String for each. */
public final class FieldSplitter extends CsvCallbackHandler<Fields> {
  /** Not a character that text may hold, so as a quote it turns quoting off. */
  private static final char NO_QUOTE = '\uFFFF';

  private final CsvReader.CsvReaderBuilder csv;
  private final boolean skipsEmptyFields;
  private final Layout layout;
  private final Fields fields = new Fields();
  private CharBuffer chunk = CharBuffer.allocate(0);
  private @Nullable List<String> chunkLines;
  private long firstLine;

  public FieldSplitter(String separator, Layout layout) {
    this.layout = layout;
    skipsEmptyFields = separator.equals(" "); // A run of spaces is one separator.
    csv =
        CsvReader.builder()
            .fieldSeparator(separator)
            .quoteCharacter(layout.quoting() ? '"' : NO_QUOTE)
            .skipEmptyLines(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .maxBufferSize(2 * RowScanner.MAX_ROW_BYTES);
    fields.raw = this::rawRow;
  }

  /** Hands on the rows of the scanner's current chunk. */
  public void split(RowScanner scanner, Fields.Handler handler) {
    chunk = scanner.text();
    chunkLines = null;
    firstLine = scanner.firstLine();
    if (!scanner.isValid()) {
      handler.invalid(
          firstLine,
          "a quote is not closed where the field ends (if quotes are plain text here, use "
              + layout.option("quoting")
              + "=false)",
          chunk.toString().replaceFirst("\r?\n?\\z", ""));
      return;
    }
    // Allowing spaces around quotes takes FastCSV's slower parser.
    csv.trimWhitespacesAroundQuotes(scanner.hasQuotes());
    fields.mayBeQuoted = scanner.hasQuotes();
    for (Fields row : csv.build(this, new CharArrayReader(chunk.array(), 0, chunk.limit()))) {
      handler.row(row);
    }
  }

  private String rawRow() {
    if (chunkLines == null) {
      chunkLines = chunk.toString().lines().toList();
    }
    int first = (int) (fields.position - firstLine);
    int count = (int) (String.join(" ", fields.cells.strings()) + " ").lines().count();
    return String.join("\n", chunkLines.subList(first, first + count));
  }

  @Override
  protected void beginRecord(long line) {
    fields.cells.clear();
    fields.position = firstLine + line - 1;
  }

  @Override
  protected void addField(char[] text, int from, int length, boolean quoted) {
    if (length > 0 || quoted || !skipsEmptyFields) {
      fields.cells.add(text, from, length);
    }
  }

  @Override
  protected Fields buildRecord() {
    return fields;
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return fields.cells.size();
  }

  @Override
  protected void setComment(char[] text, int from, int length) {}

  @Override
  protected void setEmpty() {}
}
