package dev.alsoread.pipelines.internal.domain.logs;

import dev.alsoread.pipelines.internal.places.staging.Staging;
import dev.alsoread.pipelines.internal.tables.values.Ids;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a run takes its books from: a log or, where there is none, a saved model. */
public interface BookSource {
  /** How their ids are read, in every file of the run. */
  Ids books();

  /** What their column is called. */
  String bookColumn();

  /** The distinct books of the first rows. */
  Set<String> firstBooks(int rows, Staging staging);

  /** Opens a file of some books, if one is given. */
  @Nullable IdList bookList(String option, @Nullable String spec) throws IOException;

  /** Whether it has the column that {@code --per} names. */
  default boolean hasGroups() {
    return false;
  }
}
