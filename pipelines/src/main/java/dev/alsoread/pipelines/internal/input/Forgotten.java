package dev.alsoread.pipelines.internal.input;

import dev.alsoread.pipelines.internal.values.IdReader;
import dev.alsoread.pipelines.internal.values.Ids;
import dev.alsoread.pipelines.internal.values.Spaces;
import dev.alsoread.transforms.internal.packed.Dictionary;
import dev.alsoread.transforms.internal.packed.Slice;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.Predicate;

/**
 * The users whose rows are passed over unread.
 *
 * @param userColumns the picked columns that make up a user
 */
public record Forgotten(Dictionary users, int[] userColumns) implements Serializable {
  /** A user of several columns is forgotten by their whole id, or by its first part. */
  Predicate<RowCells> test(Assignment split) {
    IdReader reader = new IdReader(split.rules().picks().ids().get(0), (doubt, text) -> {});
    int[] picked = split.choice().picked();
    Slice id = new Slice();
    return row -> {
      reader.read(Spaces.trim(row.get(picked[0], id)), row.origin(picked[0]));
      return users.find(id) != Dictionary.ABSENT
          || (userColumns.length > 1 && users.find(whole(id, row, picked)) != Dictionary.ABSENT);
    };
  }

  private Slice whole(Slice first, RowCells row, int[] picked) {
    return Ids.join(
        first,
        Arrays.stream(userColumns)
            .skip(1)
            .mapToObj(column -> Spaces.trim(row.get(picked[column], new Slice()).toString()))
            .toList());
  }
}
