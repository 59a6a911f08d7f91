package dev.alsoread.pipelines.internal.input;

import static java.util.stream.Collectors.joining;

import dev.alsoread.pipelines.internal.ledger.Ledger;
import dev.alsoread.pipelines.internal.ledger.StagedFile;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.storage.Location;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What became of an input's rows: read = used + repeated + filtered + blank + bad. */
public final class Account {
  public static final String REJECTS_HEADER = "file,position,reason,row\n";
  private static final int SHOWN = 3;

  private final Input input;
  private final Ledger ledger;
  private final RowCounts rows = new RowCounts();
  private long repeated;

  Account(Input input, Ledger ledger) {
    this.input = input;
    this.ledger = ledger;
    ledger.all(RowCounts.class).forEach(rows::add);
  }

  public Input input() {
    return input;
  }

  public String option() {
    return input.option();
  }

  /** The notes that were filed with the input's splits. */
  public Ledger ledger() {
    return ledger;
  }

  /** Notes how many of the rows were distinct, where that is known. */
  public void noteDistinct(long distinct) {
    repeated += used() - distinct;
  }

  public long used() {
    return good() - rows.filtered - repeated;
  }

  /** Rows that are neither blank nor bad. */
  public long good() {
    return rows.read - rows.blank - bad();
  }

  public long bad() {
    return rows.bad;
  }

  public long ragged() {
    return rows.ragged;
  }

  public Map<String, Long> counts() {
    Map<String, Long> counts = new LinkedHashMap<>();
    counts.put("read", rows.read);
    counts.put("used", used());
    counts.put("repeated", repeated);
    counts.put("filtered", rows.filtered);
    counts.put("blank", rows.blank);
    counts.put("bad", rows.bad);
    return counts;
  }

  /** The first bad rows, each as its place, the reason and the row. */
  public List<List<String>> badRows() {
    return rows.badRows.rows();
  }

  public String describeBadRows() {
    return "--"
        + option()
        + " has "
        + Words.count(bad(), "bad row")
        + " of "
        + Words.number(good() + bad())
        + (bad() > SHOWN ? "; the first are:" : ":")
        + badRows().stream()
            .limit(SHOWN)
            .map(row -> "\n  " + row.get(0) + ": " + row.get(1) + ": " + Words.quote(row.get(2)))
            .collect(joining());
  }

  /** Two stray quotes make one field of the rows between them, and that is still valid CSV. */
  public Optional<String> describeSuspectQuotes() {
    return rows.swallowed.rows().stream()
        .findFirst()
        .map(
            first ->
                first.get(0)
                    + ": an id holds a line break, "
                    + Words.quote(first.get(1))
                    + ". If a stray quote has joined several rows, mend it.");
  }

  /** With no limit given, a few bad rows pass, but not so many that the layout is in doubt. */
  public boolean hasTooManyBadRows(@Nullable Long limit) {
    return limit != null
        ? bad() > limit
        : bad() > good() || (bad() > 10 && bad() * 100 > good() + bad());
  }

  /** Copies the staged bad rows, in the order of the files. */
  public void copyRejects(OutputStream out) throws IOException {
    for (StagedFile file : rows.rejects) {
      try (InputStream in = new Location(file.path()).read()) {
        in.transferTo(out);
      }
    }
  }
}
