package dev.alsoread.pipelines.internal.tables.read;

import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.StringArrayHandler;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.places.staging.Ledger;
import dev.alsoread.pipelines.internal.tables.text.RowScanner;
import dev.alsoread.pipelines.internal.tables.values.Condition;
import dev.alsoread.pipelines.internal.tables.values.Misreading;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What became of an input's rows: read = used + repeated + filtered + blank + bad. */
public final class RowAccount {
  public static final String REJECTS_HEADER = "file,position,reason,row\n";
  private static final int SHOWN = 3;

  /** Room for the longest row, with each of its quotes doubled. */
  private static final int MAX_REJECT = 4 * RowScanner.MAX_ROW_BYTES;

  private final Input input;
  private final Ledger ledger;
  private final RowCounts rows = new RowCounts();
  private long repeated;

  /** Rows that were left out once their order was known. The forgotten are among the filtered. */
  public record FilteredByOrder(long filtered, long forgotten) implements Serializable {}

  /** The ledger has the splits' counts in their order. */
  RowAccount(Input input, List<Assignment> splits, Ledger ledger) {
    this.input = input;
    this.ledger = ledger;
    List<RowCounts> counts = ledger.all(RowCounts.class);
    splits.forEach(split -> rows.add(counts.get(split.number()), split));
    for (FilteredByOrder later : ledger.all(FilteredByOrder.class)) {
      rows.filtered += later.filtered;
      rows.forgotten += later.forgotten;
    }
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

  /** The bad rows that only lack a user. */
  public long anonymous() {
    return rows.anonymous;
  }

  /** The bad rows whose book is a word for none. */
  public long bookless() {
    return rows.bookless;
  }

  /** How many of the users who are left out by name it has only in another spelling. */
  public long respelledUsers() {
    Assignment.Users users = input.users();
    return users == null ? 0 : users.filter().named().countRespelled(rows.named);
  }

  /** The conditions whose value has a comma and is in no row, so that a list was likely meant. */
  public List<Condition> unmatchedLists() {
    List<Condition> all = input.conditions();
    return IntStream.range(0, all.size())
        .filter(i -> all.get(i).mayBeList() && !rows.matched.get(i))
        .mapToObj(all::get)
        .toList();
  }

  public long forgotten() {
    return rows.forgotten;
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

  /** Describes this many of the bad rows. The anonymous ones come last. */
  public String describeBadRows(long count) {
    return "--"
        + option()
        + " has "
        + Words.count(count, "bad row")
        + " of "
        + Words.number(good() + bad())
        + (count > SHOWN ? "; the first are:" : ":")
        + badRows().stream()
            .limit(Math.min(SHOWN, count))
            .map(row -> "\n  " + row.get(0) + ": " + row.get(1) + ": " + Words.quote(row.get(2)))
            .collect(joining());
  }

  /** A warning for each thing that may have been misread. */
  public List<String> describeDoubts() {
    return rows.doubts.entrySet().stream()
        .map(doubt -> describe(doubt.getKey(), doubt.getValue()))
        .sorted()
        .toList();
  }

  private String describe(Misreading doubt, RowCounts.Cases cases) {
    return "--"
        + option()
        + " has "
        + doubt.what()
        + (cases.count == 1 ? ":" : ", " + Words.count(cases.count, "time") + "; the first:")
        + "\n  "
        + String.join(": ", cases.first.rows().get(0))
        + "\n  "
        + doubt.advice();
  }

  /** Copies the staged bad rows, in the order of the files. */
  public void copyRejects(OutputStream out) throws IOException {
    CsvWriter all = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    for (RowCounts.Staged staged : rows.rejects) {
      try (CsvReader<String[]> some =
          CsvReader.builder()
              .maxBufferSize(MAX_REJECT)
              .build(
                  StringArrayHandler.of(limits -> limits.maxFieldSize(MAX_REJECT)),
                  staged.file().read())) {
        for (String[] row : some) {
          row[1] = Long.toString(staged.before() + Long.parseLong(row[1]));
          all.writeRecord(row);
        }
      }
    }
    all.flush();
  }
}
