package dev.alsoread.pipelines.internal.domain.logs;

import dev.alsoread.pipelines.internal.tables.detect.Columns;
import dev.alsoread.pipelines.internal.tables.read.Input;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a log's columns, in the order that {@link RowReadings} takes them. */
record LogColumns(UserColumns user, @Nullable String book, EventColumns events)
    implements Input.Picker {
  @Override
  public int[] apply(Columns file) {
    return Stream.of(
            file.userAndBook(user.first(), book),
            events.findIn(file),
            file.findAll("userColumn", user.others()))
        .flatMapToInt(Arrays::stream)
        .toArray();
  }
}
