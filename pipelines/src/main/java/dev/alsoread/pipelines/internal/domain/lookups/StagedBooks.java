package dev.alsoread.pipelines.internal.domain.lookups;

import dev.alsoread.pipelines.internal.places.files.Location;
import dev.alsoread.pipelines.internal.places.staging.Staging;
import dev.alsoread.pipelines.internal.tables.Fields;
import dev.alsoread.pipelines.internal.tables.Layout;
import dev.alsoread.pipelines.internal.tables.Split;
import dev.alsoread.pipelines.internal.tables.TableFile;
import dev.alsoread.pipelines.internal.tables.detect.Columns;
import dev.alsoread.pipelines.internal.tables.detect.Source;
import dev.alsoread.pipelines.internal.tables.read.Filter;
import dev.alsoread.pipelines.internal.tables.read.Input;
import dev.alsoread.pipelines.internal.tables.read.Picks;
import dev.alsoread.pipelines.internal.tables.values.IdForm;
import dev.alsoread.pipelines.internal.tables.values.Ids;
import dev.alsoread.pipelines.internal.tables.values.Nulls;
import dev.alsoread.pipelines.internal.tables.values.Origin;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The books of a log, one to a row, in the staging folder. The key is the first column. */
record StagedBooks(Location.Entry entry, List<String> columns) implements TableFile, Source {
  /** Stages the rows, and opens them with all columns picked. */
  static Input stage(
      List<CommonestValues.Row> rows, List<String> columns, Filter filter, Staging staging)
      throws IOException {
    Location file = staging.keep(rows.toArray(CommonestValues.Row[]::new));
    StagedBooks books = new StagedBooks(file.asFile().orElseThrow(), columns);
    // The keys are in their plain form already.
    return new Input(books, Layout.DEFAULT, books.probe(Layout.DEFAULT, top -> false, true), filter)
        .pick(
            Picks.single(List.of(new Ids("book", IdForm.TEXT, Nulls.NONE))),
            all -> IntStream.range(0, columns.size()).toArray());
  }

  /** Not "lookup", under which name the account of the log's own rows is filed. */
  @Override
  public String option() {
    return "lookupBooks";
  }

  @Override
  public String spec() {
    return describe();
  }

  @Override
  public List<Location> locations() {
    return List.of();
  }

  @Override
  public List<Columns> probe(Layout layout, Predicate<List<String>> isHeader, boolean isCarried) {
    return List.of(new Columns(this, layout, Map.of()));
  }

  @Override
  public boolean hasHeader() {
    return false;
  }

  @Override
  public String describe() {
    return "the books of --lookup";
  }

  @Override
  public long plainSize(long limit) {
    return entry.size();
  }

  @Override
  public List<Split> cut(long splitBytes) {
    return List.of(new Split(0, entry.size(), 1));
  }

  @Override
  public void read(Split split, BitSet needed, Fields.Handler handler) throws IOException {
    Fields fields = new Fields();
    for (CommonestValues.Row row : Staging.kept(entry.location(), CommonestValues.Row[].class)) {
      fields.cells.clear();
      fields.position++;
      fields.add(row.key(), Origin.TYPED);
      row.values().forEach(value -> value.addTo(fields));
      handler.row(fields);
    }
  }
}
