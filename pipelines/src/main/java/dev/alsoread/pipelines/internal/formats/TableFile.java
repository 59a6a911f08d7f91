package dev.alsoread.pipelines.internal.formats;

import dev.alsoread.pipelines.internal.storage.Location;
import java.io.IOException;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;

/** One file whose layout is known. */
public interface TableFile extends Serializable {

  Location.Entry entry();

  /** The columns' names; c1, c2 and so on when the file gives none. */
  List<String> columns();

  boolean hasHeader();

  /** How the file is read, for the user. */
  String describe();

  /** What a position is called in messages. */
  default String positionName() {
    return "line";
  }

  /** The size of the rows once decompressed, which need not be exact beyond {@code limit}. */
  long plainSize(long limit) throws IOException;

  /** Cuts the rows into splits of about this many bytes, where the format allows. */
  List<Split> cut(long splitBytes) throws IOException;

  /** Columns that are not {@code needed} may be left empty. */
  void read(Split split, BitSet needed, Fields.Handler handler) throws IOException;
}
