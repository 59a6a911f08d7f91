package dev.alsoread.pipelines.internal.domain.logs;

import dev.alsoread.pipelines.internal.domain.Inputs;
import dev.alsoread.pipelines.internal.tables.detect.Columns;
import dev.alsoread.pipelines.internal.tables.read.Input;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** What {@code --userColumn} names: the user's column, if any, and those of their further parts. */
record UserColumns(@Nullable String first, List<String> others) implements Serializable {
  /** A column's own name may have a comma in it. */
  static UserColumns of(@Nullable String option, Columns file) {
    List<String> parts = Inputs.list(option);
    boolean isOne =
        option == null
            || file.names().contains(option)
            || (file.has(option) && !parts.stream().allMatch(file::has));
    return isOne
        ? new UserColumns(option, List.of())
        : new UserColumns(parts.get(0), parts.subList(1, parts.size()));
  }

  /** A file's columns of the user, the book and the user's further parts. */
  int[] idsIn(Columns file, @Nullable String book) {
    return ArrayUtils.addAll(file.userAndBook(first, book), file.findAll("userColumn", others));
  }

  /** Where the user's parts are among a log's picked columns: the first, and the last ones. */
  int[] picked(Input log) {
    return IntStream.concat(
            IntStream.of(RowReadings.USER),
            IntStream.range(log.width() - others.size(), log.width()))
        .toArray();
  }

  /** The further parts, if a side file has them all. Otherwise its users are whole ids. */
  List<String> othersIn(Input side) {
    return !side.isEmpty()
            && side.columns().names().size() > 1 + others.size()
            && others.stream().allMatch(side.columns()::has)
        ? others
        : List.of();
  }
}
