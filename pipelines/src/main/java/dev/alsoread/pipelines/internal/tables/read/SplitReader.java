package dev.alsoread.pipelines.internal.tables.read;

import dev.alsoread.pipelines.internal.messages.Progress;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.tables.Fields;
import dev.alsoread.pipelines.internal.tables.Layout;
import dev.alsoread.pipelines.internal.tables.detect.TableFiles;
import dev.alsoread.pipelines.internal.tables.values.ColumnValues;
import dev.alsoread.pipelines.internal.tables.values.Condition;
import dev.alsoread.pipelines.internal.tables.values.Ids;
import dev.alsoread.pipelines.internal.tables.values.ListLiteral;
import dev.alsoread.pipelines.internal.tables.values.Misreading;
import dev.alsoread.pipelines.internal.tables.values.Nulls;
import dev.alsoread.pipelines.internal.tables.values.Spaces;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one split, and accounts for each row as used, filtered, blank or bad. */
final class SplitReader implements Fields.Handler, InputRow {
  private static final String UNQUOTED = "not shown, as its order may be a forgotten user's";

  private final Assignment assignment;
  private final Layout layout;
  private final Consumer<InputRow> out;
  private final RowCounts counts = new RowCounts();
  private final BadRows badRows;
  private final RowCells cells;
  private final RowIds ids;
  private final HeaderRepeats header;
  private final RowFilter filter;
  private final @Nullable BookLists lists;
  private final Nulls nulls;
  private final int[] picked;
  private final Picks.Several several;
  private final int lastId;

  private final @Nullable Function<RowCells, UserFilter.Fate> users;
  private boolean isFiltered;
  private List<Verdict> verdicts = List.of();
  private UserFilter.Fate fate = UserFilter.Fate.KEPT;

  SplitReader(Assignment assignment, Rejects rejects, Consumer<InputRow> out) {
    this.assignment = assignment;
    this.out = out;
    layout = assignment.rules().layout();
    badRows = new BadRows(assignment, rejects, counts);
    cells = new RowCells(assignment.choice());
    ids = new RowIds(assignment, cells, this::doubt, this::place);
    header = new HeaderRepeats(assignment.file());
    picked = assignment.choice().picked();
    Assignment.Users leftOut = assignment.rules().users();
    users =
        leftOut == null
            ? null
            : leftOut.filter().judge(assignment, leftOut.columns(), counts.named);
    List<Ids> kinds = assignment.rules().picks().ids();
    several = assignment.rules().picks().several();
    lastId = picked[kinds.size() - 1];
    filter = new RowFilter(assignment, cells, counts.matched);
    lists = BookLists.of(assignment, cells);
    nulls = assignment.rules().filter().nulls().ofKeys();
  }

  RowCounts read() throws IOException {
    Progress.READERS.incrementAndGet();
    try (badRows) {
      try {
        assignment.file().read(assignment.split(), assignment.choice().needed(), this);
      } catch (IOException e) {
        throw TableFiles.unreadable(assignment.file().entry(), layout, e);
      }
    } finally {
      Progress.READERS.decrementAndGet();
    }
    Progress.READ.addAndGet(counts.read % Progress.STRIDE);
    return counts;
  }

  @Override
  public void row(Fields row) {
    cells.moveTo(row);
    isFiltered = false;
    if (users != null) {
      fate = UserFilter.Fate.KEPT;
    }
    if (++counts.read % Progress.STRIDE == 0) {
      Progress.READ.addAndGet(Progress.STRIDE);
    }
    int first = row.cells.firstByte(0);
    boolean isData = Fields.startsText(first) && !header.mayStartWith(first);
    if (!isData && (row.isBlank() || isRule(row))) {
      counts.blank++;
    } else if (!isData && header.isHeader(row)) {
      rejectHeader(row);
    } else if (!leaveOut() && (row.cells.size() == cells.width() || acceptRagged(row))) {
      Fields items = several == Picks.Several.ROWS ? cells.items(lastId) : null;
      ListLiteral list = items != null || lists == null ? null : lists.find();
      if (items != null) {
        countItems(items.cells.size());
        cells.forEachItem(lastId, items, this::take);
      } else if (list != null) {
        countItems(list.items().size());
        cells.forEachItem(lastId, list, this::take);
      } else {
        take();
      }
    }
  }

  /** This comes before any check of the row, which might quote it. */
  private boolean leaveOut() {
    fate = users == null ? UserFilter.Fate.KEPT : users.apply(cells);
    if (!isLeftOut()) {
      return false;
    }
    counts.filtered++;
    counts.forgotten += fate == UserFilter.Fate.FORGOTTEN ? 1 : 0;
    if (assignment.rules().hasOrders()) {
      out.accept(this);
    }
    return true;
  }

  /** Each item of a list counts as a row. */
  private void countItems(int items) {
    counts.blank += items == 0 ? 1 : 0;
    counts.read += Math.max(0, items - 1);
  }

  private boolean isRule(Fields row) {
    boolean isUnderHeader =
        counts.read == 1 && assignment.isFirst() && assignment.file().hasHeader();
    return row.isRule(isUnderHeader ? 1 : Fields.RULE);
  }

  private void rejectHeader(Fields row) {
    if (!header.isInOrder(row)) {
      throw new Refusal(
          place()
              + " is the header again, with its columns in another order: "
              + Words.quote(row.raw.get())
              + ". Save the exports as separate files, and give their folder.");
    }
    reject("the header again");
  }

  private boolean acceptRagged(Fields row) {
    if (layout.allowRaggedRows()) {
      counts.ragged++;
      return true;
    }
    reject(
        Words.count(row.cells.size(), "field")
            + ", not "
            + cells.width()
            + " as in the first row (see "
            + layout.option("allowRaggedRows")
            + ")");
    return false;
  }

  private void take() {
    isFiltered = false;
    String fault = filter.isEmpty() ? null : testConditions();
    if (fault == null) {
      counts.filtered += isFiltered ? 1 : 0;
      if (several == Picks.Several.KEYS && ids.mayHaveSeveral()) {
        fault = ids.forEachKey(() -> out.accept(this));
      } else if ((fault = ids.read()) == null) {
        out.accept(this);
      }
    }
    if (fault != null) {
      reject(fault);
    }
  }

  /** Returns why the row is bad, or null if it is not. */
  private @Nullable String testConditions() {
    try {
      if (assignment.rules().hasOrders()) {
        verdicts = filter.verdicts();
        isFiltered = verdicts.contains(Verdict.FAILS);
      } else {
        isFiltered = !filter.passes();
      }
      return null;
    } catch (Condition.Unlike e) {
      return e.getMessage();
    }
  }

  private boolean isQuotable() {
    return fate != UserFilter.Fate.UNKNOWN;
  }

  private Supplier<String> raw() {
    return isQuotable() ? cells.fields().raw : () -> UNQUOTED;
  }

  /** For a message that ends the run. */
  private String place() {
    try {
      return assignment.place(
          assignment.file().countPositionsBefore(assignment.split()) + cells.fields().position);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void end(long position) {
    counts.end = position;
  }

  @Override
  public void invalid(long position, String reason, String raw) {
    counts.read++;
    badRows.add(position, reason, () -> raw);
  }

  private void doubt(long position, Misreading doubt, String text) {
    badRows.doubt(position, doubt, text);
  }

  @Override
  public void doubt(Misreading doubt, String text) {
    if (!isFiltered) {
      doubt(cells.fields().position, doubt, isQuotable() ? text : UNQUOTED);
    }
  }

  @Override
  public Slice cell(int column, Slice into) {
    return picked[column] < 0 ? into.truncate(0) : cells.get(picked[column], into);
  }

  @Override
  public boolean isNull(int column) {
    return picked[column] < 0 || nulls.isNull(trimmed(column), cells.origin(picked[column]));
  }

  @Override
  public ColumnValues column(int column) {
    return ColumnScan.of(assignment, picked[column]);
  }

  @Override
  public List<String> items(int column) {
    Fields items = cells.items(picked[column]);
    return items == null
        ? List.of(trimmed(column))
        : items.cells.strings().stream().map(Spaces::trim).toList();
  }

  @Override
  public Slice id(int column) {
    return ids.get(column);
  }

  @Override
  public boolean isFiltered() {
    return isFiltered;
  }

  @Override
  public List<Verdict> verdicts() {
    return verdicts;
  }

  @Override
  public boolean isLeftOut() {
    return fate == UserFilter.Fate.FILTERED || isForgotten();
  }

  @Override
  public boolean isForgotten() {
    return fate == UserFilter.Fate.FORGOTTEN;
  }

  @Override
  public void reject(String reason) {
    if (!isFiltered) {
      badRows.add(
          cells.fields().position, isQuotable() ? reason : reason.replaceAll("'.*'", "'…'"), raw());
    }
  }

  @Override
  public void rejectBookless(boolean hasPlaceholder) {
    if (!hasPlaceholder) {
      reject("no book");
    } else if (!isFiltered) {
      badRows.addBookless(cells.fields().position, raw());
    }
  }

  @Override
  public void rejectAnonymous() {
    if (!isFiltered) {
      badRows.addAnonymous(cells.fields().position, raw());
    }
  }
}
