package dev.alsoread.pipelines.internal.input;

import dev.alsoread.pipelines.internal.ledger.Samples;
import dev.alsoread.pipelines.internal.ledger.StagedFile;
import dev.alsoread.pipelines.internal.values.Doubt;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What became of the rows of one split, or of several. */
final class RowCounts implements Serializable {
  long read;
  long blank;
  long filtered;
  long bad;
  long ragged;

  /** The filtered rows that are of forgotten users. */
  long forgotten;

  /** The bad rows that only lack a user. */
  long anonymous;

  /** Each is its place, the reason and the row. */
  final Samples badRows = new Samples(20);

  final Map<Doubt, Cases> doubts = new HashMap<>();

  /** The files of all bad rows, if they are asked for. */
  final List<StagedFile> rejects = new ArrayList<>();

  /** How often a doubt arose, and the place and the text of the first time. */
  static final class Cases implements Serializable {
    final Samples first = new Samples(1);
    long count;
  }

  Cases casesOf(Doubt doubt) {
    return doubts.computeIfAbsent(doubt, unused -> new Cases());
  }

  void add(RowCounts other) {
    read += other.read;
    blank += other.blank;
    filtered += other.filtered;
    forgotten += other.forgotten;
    bad += other.bad;
    ragged += other.ragged;
    anonymous += other.anonymous;
    badRows.add(other.badRows);
    rejects.addAll(other.rejects);
    other.doubts.forEach(
        (doubt, cases) -> {
          casesOf(doubt).count += cases.count;
          casesOf(doubt).first.add(cases.first);
        });
  }
}
