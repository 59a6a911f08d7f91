package dev.alsoread.pipelines.internal.layout;

import dev.alsoread.pipelines.internal.formats.FieldSplitter;
import dev.alsoread.pipelines.internal.formats.Fields;
import dev.alsoread.pipelines.internal.formats.RowScanner;
import dev.alsoread.pipelines.internal.formats.Spaces;
import dev.alsoread.pipelines.internal.formats.Split;
import dev.alsoread.pipelines.internal.formats.TextFile;
import dev.alsoread.transforms.internal.packed.Slice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A file's first rows that are not blank, as one separator splits them. */
final class FirstRows implements Fields.Handler {
  private static final int COUNT = 100;

  /** A row's trimmed cells, the line that it starts on, and what follows it. */
  record Row(List<String> cells, long line, Split rest) {}

  final String separator;
  final List<Row> rows = new ArrayList<>();
  private final RowScanner scanner;
  private int invalid;

  /** {@code head} holds the first bytes of {@code start}. */
  FirstRows(TextFile file, Split start, byte[] head, String separator) throws IOException {
    this.separator = separator;
    scanner =
        new RowScanner(
            new ByteArrayInputStream(head),
            file,
            start,
            file.layout().quoting() ? separator : null);
    FieldSplitter splitter = new FieldSplitter(separator, file.layout());
    while (rows.size() + invalid < COUNT && scanner.next(1)) {
      splitter.split(scanner, this);
    }
  }

  @Override
  public void row(Fields fields) {
    if (!fields.isBlank(new Slice())) {
      rows.add(
          new Row(
              fields.cells.strings().stream().map(Spaces::trim).toList(),
              fields.position,
              scanner.rest()));
    }
  }

  @Override
  public void invalid(long position, String reason, String raw) {
    invalid++;
  }

  /** The number of fields in the first row. */
  int width() {
    return rows.isEmpty() ? 0 : rows.get(0).cells.size();
  }

  /** The share of the rows that are as wide as the first, if that has several fields. */
  double evenness() {
    return width() < 2 ? 0 : shareWithWidth(width());
  }

  double shareWithWidth(int width) {
    return rows.stream().filter(row -> row.cells.size() == width).count()
        / (double) (rows.size() + invalid);
  }
}
