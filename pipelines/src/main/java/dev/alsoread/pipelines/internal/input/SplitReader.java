package dev.alsoread.pipelines.internal.input;

import dev.alsoread.pipelines.internal.formats.DelimitedFile;
import dev.alsoread.pipelines.internal.formats.Fields;
import dev.alsoread.pipelines.internal.formats.Layout;
import dev.alsoread.pipelines.internal.formats.Spaces;
import dev.alsoread.pipelines.internal.layout.TableFiles;
import dev.alsoread.pipelines.internal.messages.Progress;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** Reads one split, and accounts for each row as used, filtered, blank or bad. */
final class SplitReader implements Fields.Handler, InputRow {
  private final Assignment assignment;
  private final Layout layout;
  private final List<Condition> conditions;
  private final Consumer<InputRow> out;
  private final BadRows badRows;
  private final RowCounts counts = new RowCounts();
  private final int[] chosen;
  private final int width;
  private final Slice scratch = new Slice();
  private final Slice firstName;
  private Fields fields = new Fields();
  private boolean isFiltered;

  SplitReader(Assignment assignment, Consumer<InputRow> out) {
    this.assignment = assignment;
    this.out = out;
    layout = assignment.rules().layout();
    conditions = assignment.rules().conditions();
    badRows = new BadRows(assignment, counts);
    chosen = assignment.choice().chosen();
    width = assignment.file().columns().size();
    firstName =
        assignment.file() instanceof DelimitedFile file && file.hasHeader() && width > 1
            ? Slice.of(file.columns().get(0))
            : new Slice();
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
    fields = row;
    isFiltered = false;
    if (++counts.read % Progress.STRIDE == 0) {
      Progress.READ.addAndGet(Progress.STRIDE);
    }
    if (row.isBlank(scratch)) {
      counts.blank++;
    } else if (hasRightWidth() && !repeatsHeader() && testConditions()) {
      counts.filtered += isFiltered ? 1 : 0;
      out.accept(this);
    }
  }

  private boolean hasRightWidth() {
    if (fields.cells.size() == width) {
      return true;
    }
    if (layout.allowRaggedRows()) {
      counts.ragged++;
    } else {
      reject(
          Words.count(fields.cells.size(), "field")
              + ", not "
              + width
              + " as in the first row (see "
              + layout.option("allowRaggedRows")
              + ")");
    }
    return layout.allowRaggedRows();
  }

  /** Exports that were joined end to end have their header again in the middle. */
  private boolean repeatsHeader() {
    if (firstName.isEmpty()
        || !Spaces.trim(fields.cells.get(0, scratch)).sameAs(firstName)
        || !fields.cells.strings().stream()
            .map(Spaces::trim)
            .toList()
            .equals(assignment.file().columns())) {
      return false;
    }
    reject("the header again");
    return true;
  }

  private boolean testConditions() {
    for (int i = 0; i < conditions.size() && !isFiltered; i++) {
      String cell = Spaces.trim(field(assignment.choice().tested()[i], scratch).toString());
      try {
        isFiltered = !conditions.get(i).test(cell);
      } catch (NumberFormatException e) {
        reject(
            Words.quote(cell)
                + " is not a number, which --where needs in "
                + conditions.get(i).column());
        return false;
      }
    }
    return true;
  }

  @Override
  public void invalid(long position, String reason, String raw) {
    counts.read++;
    badRows.add(position, reason, () -> raw);
  }

  private Slice field(int column, Slice into) {
    return column < fields.cells.size() ? fields.cells.get(column, into) : into.truncate(0);
  }

  @Override
  public Slice cell(int column, Slice into) {
    return field(chosen[column], into);
  }

  @Override
  public Slice id(int column, Slice into) {
    if (Spaces.trim(cell(column, into)).length() > MAX_ID_BYTES) {
      throw new Refusal(
          badRows.place(fields.position)
              + ": the id "
              + Words.quote(into)
              + " is longer than the limit of "
              + Words.count(MAX_ID_BYTES, "byte")
              + ". Check that the right column is chosen, and the quotes in this row.");
    }
    if (fields.mayBeQuoted) {
      noteLineBreak(into);
    }
    return into;
  }

  private void noteLineBreak(Slice id) {
    for (int i = 0; i < id.length(); i++) {
      if (id.at(i) == '\n' || id.at(i) == '\r') {
        counts.swallowed.offer(
            badRows.rank(fields.position), List.of(badRows.place(fields.position), id.toString()));
        return;
      }
    }
  }

  @Override
  public boolean isFiltered() {
    return isFiltered;
  }

  @Override
  public void reject(String reason) {
    if (!isFiltered) {
      badRows.add(fields.position, reason, fields.raw);
    }
  }
}
