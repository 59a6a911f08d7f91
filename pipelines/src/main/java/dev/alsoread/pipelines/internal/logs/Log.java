package dev.alsoread.pipelines.internal.logs;

import dev.alsoread.pipelines.internal.input.Input;
import dev.alsoread.pipelines.internal.input.InputRow;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.options.LogOptions;
import dev.alsoread.pipelines.internal.wiring.Inputs;
import dev.alsoread.pipelines.internal.wiring.Wiring;
import dev.alsoread.transforms.GroupByUser;
import dev.alsoread.transforms.Readings;
import dev.alsoread.transforms.Shelves;
import dev.alsoread.transforms.internal.packed.Slice;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An input read as readings. */
public record Log(Input input, boolean hasTimes) {
  private static final int USER = 0;
  private static final int BOOK = 1;
  private static final int TIME = 2;

  public static Log ofInput(LogOptions options, Inputs inputs) throws IOException {
    return ofInput(options, inputs, null);
  }

  /** A {@code timeColumn} is chosen after the user and the book. */
  public static Log ofInput(LogOptions options, Inputs inputs, @Nullable String timeColumn)
      throws IOException {
    if (options.shelfPerLine()) {
      inputs.refuse(
          "with --shelfPerLine",
          "userColumn",
          "bookColumn",
          "timeColumn",
          "where",
          "allowRaggedRows",
          "quoting");
    }
    List<String> asked =
        Stream.of(options.userColumn(), options.bookColumn(), timeColumn)
            .filter(Objects::nonNull)
            .toList();
    return new Log(
        inputs
            .input(asked)
            .choose(
                List.of("user", "book"),
                false,
                file -> {
                  int[] ids = file.userAndBook(options.userColumn(), options.bookColumn());
                  return timeColumn == null
                      ? ids
                      : new int[] {ids[USER], ids[BOOK], file.find("timeColumn", timeColumn)};
                }),
        timeColumn != null);
  }

  /** A further log. The column options apply to it where it has such columns. */
  public static Log of(String option, String spec, LogOptions options, Inputs inputs)
      throws IOException {
    List<String> named =
        Stream.of(options.userColumn(), options.bookColumn()).filter(Objects::nonNull).toList();
    return new Log(
        inputs
            .likeInput(option, spec, named)
            .choose(
                List.of("user", "book"),
                false,
                file ->
                    named.stream().allMatch(file::has)
                        ? file.userAndBook(options.userColumn(), options.bookColumn())
                        : file.userAndBook(null, null)),
        false);
  }

  /** The rows that pass {@code --where}, grouped by user. */
  public Shelves shelves(Wiring wiring) {
    return group(wiring, false);
  }

  /** The same, where a row that {@code --where} drops still makes its book the user's own. */
  public Shelves shelvesWithUncounted(Wiring wiring) {
    return group(wiring, true);
  }

  private Shelves group(Wiring wiring, boolean keepsFiltered) {
    return readings(wiring, keepsFiltered)
        .apply(
            "Group " + input.option(), GroupByUser.create().withParallelism(wiring.parallelism()));
  }

  private Readings readings(Wiring wiring, boolean keepsFiltered) {
    boolean isTimed = hasTimes;
    return wiring
        .splits(input)
        .apply(
            "Read " + input.option(),
            Readings.parse(
                (split, readings) -> split.read(adding(readings, isTimed, keepsFiltered))));
  }

  private static Consumer<InputRow> adding(
      Readings.Builder readings, boolean isTimed, boolean keepsFiltered) {
    Slice user = new Slice();
    Slice book = new Slice();
    return row -> {
      if (row.id(USER, user).isEmpty() || row.id(BOOK, book).isEmpty()) {
        row.reject(user.isEmpty() ? "no user" : "no book");
      } else if ((keepsFiltered || !row.isFiltered()) && (!isTimed || addTime(row, readings))) {
        (row.isFiltered() ? readings.uncounted() : readings).add(user, book);
      }
    };
  }

  /** False if the row is bad for lack of a time. */
  private static boolean addTime(InputRow row, Readings.Builder readings) {
    String text = row.id(TIME, new Slice()).toString();
    double time = Times.parse(text);
    if (Double.isNaN(time) && !row.isFiltered()) {
      row.reject(
          Words.quote(text)
              + " is not a number or an ISO date such as 2025-03-31, which --timeColumn needs");
      return false;
    }
    readings.at(time);
    return true;
  }
}
