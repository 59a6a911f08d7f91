package dev.alsoread.pipelines.internal.input;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.alsoread.pipelines.internal.ledger.StagedFile;
import dev.alsoread.pipelines.internal.ledger.Staging;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.storage.Location;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts a split's bad rows, keeps the first few, and stages them all if they are asked for. */
final class BadRows implements Closeable {
  private final Assignment assignment;
  private final RowCounts counts;
  private @Nullable CsvWriter rejects;

  BadRows(Assignment assignment, RowCounts counts) {
    this.assignment = assignment;
    this.counts = counts;
  }

  String place(long position) {
    return assignment.file().entry().location()
        + ", "
        + assignment.file().positionName()
        + " "
        + position;
  }

  /** Orders the rows of all splits. */
  long rank(long position) {
    return (long) assignment.number() << 40 | position;
  }

  void add(long position, String reason, Supplier<String> raw) {
    counts.bad++;
    long rank = rank(position);
    if (counts.badRows.wants(rank)) {
      counts.badRows.offer(rank, List.of(place(position), reason, Words.shorten(raw.get())));
    }
    if (assignment.rules().keepsRejects()) {
      rejects(assignment.rules().staging())
          .writeRecord(
              assignment.file().entry().location().path(),
              Long.toString(position),
              reason,
              raw.get());
    }
  }

  private CsvWriter rejects(Staging staging) {
    if (rejects == null) {
      try {
        Location file = staging.newFile();
        counts.rejects.add(new StagedFile(file.path(), ""));
        rejects = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(file.write());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return rejects;
  }

  @Override
  public void close() throws IOException {
    if (rejects != null) {
      rejects.close();
    }
  }
}
