package dev.alsoread.pipelines.internal.input;

import dev.alsoread.pipelines.internal.ledger.Samples;
import dev.alsoread.pipelines.internal.ledger.StagedFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** What became of the rows of one split, or of several. */
final class RowCounts implements Serializable {
  long read;
  long blank;
  long filtered;
  long bad;
  long ragged;

  /** Each is its place, the reason and the row. */
  final Samples badRows = new Samples(20);

  /** An id with a line break: its place, and the id. */
  final Samples swallowed = new Samples(1);

  /** The files of all bad rows, if they are asked for. */
  final List<StagedFile> rejects = new ArrayList<>();

  void add(RowCounts other) {
    read += other.read;
    blank += other.blank;
    filtered += other.filtered;
    bad += other.bad;
    ragged += other.ragged;
    badRows.add(other.badRows);
    swallowed.add(other.swallowed);
    rejects.addAll(other.rejects);
  }
}
