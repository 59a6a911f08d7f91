package dev.alsoread.pipelines.internal.tables.read;

import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.tables.json.JsonMessage;
import dev.alsoread.pipelines.internal.tables.values.CellTest;
import dev.alsoread.pipelines.internal.tables.values.ColumnValues;
import dev.alsoread.pipelines.internal.tables.values.Condition;
import dev.alsoread.pipelines.internal.tables.values.IdForm;
import dev.alsoread.pipelines.internal.tables.values.IdReader;
import dev.alsoread.pipelines.internal.tables.values.Ids;
import dev.alsoread.pipelines.internal.tables.values.Spaces;
import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The users who are left out of every file of a run: those of {@code --withoutUsers}, and those who
 * fail a {@code --where} test of the user's column.
 */
public final class UserFilter implements Serializable {
  private final Dictionary forgotten;
  private final List<List<Condition>> testsByPart;
  private final IdForm form;
  private final NamedUsers named;

  /** What becomes of a row. */
  enum Fate {
    KEPT,
    /** It names no user, and its order may be a forgotten one's. */
    UNKNOWN,
    FILTERED,
    FORGOTTEN
  }

  /**
   * @param testsByPart the tests of each column that makes up a user
   */
  public UserFilter(List<String> forgotten, List<List<Condition>> testsByPart, IdForm form) {
    this.forgotten = Dictionary.of(forgotten);
    this.testsByPart = testsByPart;
    this.form = form;
    Stream<String> excluded =
        testsByPart.get(0).stream().flatMap(test -> test.excluded().stream()).map(form::compared);
    named =
        new NamedUsers(
            form == IdForm.TEXT
                ? List.of()
                : Stream.concat(forgotten.stream(), excluded).distinct().toList());
  }

  public boolean isEmpty() {
    return forgotten.size() == 0 && testsByPart.stream().allMatch(List::isEmpty);
  }

  NamedUsers named() {
    return named;
  }

  /** The test that a whole id passes if its user is not left out. */
  public Predicate<String> keeps() {
    Predicate<List<String>> passes = passes();
    return id -> {
      List<String> parts = Ids.split(id, testsByPart.size());
      return !isForgotten(Slice.of(id))
          && !isForgotten(Slice.of(parts.get(0)))
          && passes.test(parts);
    };
  }

  private boolean isForgotten(Slice id) {
    return forgotten.find(id) != Dictionary.ABSENT;
  }

  private Predicate<List<String>> passes() {
    List<List<CellTest>> tests =
        IntStream.range(0, testsByPart.size())
            .mapToObj(
                part -> testsByPart.get(part).stream().map(test -> ofPart(test, part)).toList())
            .toList();
    return parts -> {
      for (int part = 0; part < parts.size(); part++) {
        for (CellTest test : tests.get(part)) {
          if (fails(test, parts.get(part))) {
            return false;
          }
        }
      }
      return true;
    };
  }

  private CellTest ofPart(Condition test, int part) {
    ColumnValues column = ColumnValues.unknown(Words.quote(test.column()));
    return part == 0 ? CellTest.ofIds(test, column, form) : CellTest.of(test, column);
  }

  private static boolean fails(CellTest test, String part) {
    try {
      return !test.test(part, false);
    } catch (Condition.Unlike e) {
      return false; // In the input, the same test then makes the row bad, and says why.
    }
  }

  /**
   * Judges the rows of one split. A user of several columns is forgotten by their whole id, or by
   * its first part.
   *
   * @param userColumns the picked columns that make up a user
   */
  Function<RowCells, Fate> judge(Assignment split, int[] userColumns, NamedUsers.Seen seen) {
    IdReader reader = new IdReader(split.rules().picks().ids().get(0), (doubt, text) -> {});
    int[] columns = Arrays.stream(userColumns).map(i -> split.choice().picked()[i]).toArray();
    boolean hasTests = !testsByPart.stream().allMatch(List::isEmpty);
    Predicate<List<String>> passes = passes();
    Predicate<Slice> isRespelled = named.watch(seen);
    // A stream never ends, so it cannot show that two spellings are two users.
    boolean isStream = split.file() instanceof JsonMessage;
    Predicate<Slice> isLeftOut = id -> (isRespelled.test(id) && isStream) || isForgotten(id);
    Slice first = new Slice();
    return row -> {
      reader.read(Spaces.trim(row.get(columns[0], first)), row.origin(columns[0]));
      if (first.isEmpty() && split.rules().hasOrders()) {
        return forgotten.size() == 0 ? Fate.KEPT : Fate.UNKNOWN;
      }
      Slice whole =
          columns.length == 1
              ? first
              : Ids.join(first, Arrays.stream(columns).skip(1).mapToObj(row::trimmed).toList());
      if (isLeftOut.test(first) || (columns.length > 1 && isLeftOut.test(whole))) {
        return Fate.FORGOTTEN;
      }
      return !hasTests || passes.test(Ids.split(whole.toString(), testsByPart.size()))
          ? Fate.KEPT
          : Fate.FILTERED;
    };
  }
}
