package dev.alsoread.pipelines.internal.output;

import dev.alsoread.pipelines.internal.ledger.Samples;
import dev.alsoread.pipelines.internal.ledger.StagedFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** What one worker, or all of them, staged of a result. */
public final class Written implements Serializable {
  final Samples sample = new Samples(100);
  final List<StagedFile> files = new ArrayList<>();
  long rows;
  long bytes;

  public void add(Written other) {
    sample.add(other.sample);
    files.addAll(other.files);
    rows += other.rows;
    bytes += other.bytes;
  }

  /** A few rows, if the plan asks for them. */
  public List<List<String>> sample() {
    return sample.rows();
  }

  public List<StagedFile> files() {
    return files;
  }

  public long rows() {
    return rows;
  }

  public long bytes() {
    return bytes;
  }
}
