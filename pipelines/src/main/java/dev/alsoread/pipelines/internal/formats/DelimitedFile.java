package dev.alsoread.pipelines.internal.formats;

import dev.alsoread.pipelines.internal.messages.Words;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV and its relatives. */
public record DelimitedFile(
    TextFile text, Split body, String separator, List<String> columns, boolean hasHeader)
    implements TextTable {

  @Override
  public @Nullable String quotedSeparator() {
    return text.layout().quoting() ? separator : null;
  }

  @Override
  public String describe() {
    String fields =
        switch (separator) {
          case "," -> "comma";
          case ";" -> "semicolon";
          case "\t" -> "tab";
          case " " -> "space";
          default -> Words.quote(separator);
        };
    return (columns.size() == 1 ? "one column" : fields + "-separated")
        + ", "
        + text.describe()
        + (hasHeader ? ", with a header" : ", no header");
  }

  @Override
  public void read(Split split, BitSet needed, Fields.Handler handler) throws IOException {
    FieldSplitter splitter = new FieldSplitter(separator, text.layout());
    try (RowScanner scanner = text.scan(split, quotedSeparator())) {
      while (scanner.next(Long.MAX_VALUE)) {
        splitter.split(scanner, handler);
      }
    }
  }
}
