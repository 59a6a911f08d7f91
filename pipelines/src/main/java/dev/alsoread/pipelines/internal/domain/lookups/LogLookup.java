package dev.alsoread.pipelines.internal.domain.lookups;

import dev.alsoread.pipelines.internal.domain.Inputs;
import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.domain.logs.BookSource;
import dev.alsoread.pipelines.internal.options.LogOptions;
import dev.alsoread.pipelines.internal.tables.detect.BookColumns;
import dev.alsoread.pipelines.internal.tables.detect.Columns;
import dev.alsoread.pipelines.internal.tables.detect.OrderColumns;
import dev.alsoread.pipelines.internal.tables.detect.UsualNames;
import dev.alsoread.pipelines.internal.tables.read.Input;
import dev.alsoread.pipelines.internal.tables.read.InputRow;
import dev.alsoread.pipelines.internal.tables.read.Picks;
import dev.alsoread.pipelines.internal.tables.read.UserFilter;
import dev.alsoread.pipelines.internal.tables.values.Ids;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A lookup that is a log: the rows of one key are one book, with the commonest value of each
 * column. With {@code --withoutUsers}, its user is picked before the lookup's columns, and the
 * user's further parts and the order after them.
 */
final class LogLookup {

  private final Inputs inputs;
  private final BookColumns ofBooks;
  private final List<String> leading;
  private final List<String> trailing;
  private final boolean hasOrder;
  private final Ids users;
  private final @Nullable Input withoutUsers;
  private @Nullable Input books;

  private LogLookup(Inputs inputs, Columns file, List<String> user, List<String> order, int book) {
    this.inputs = inputs;
    ofBooks =
        file.ofBooks(
            book,
            Stream.concat(user.stream().limit(1), order.stream())
                .mapToInt(file::placeOf)
                .toArray());
    users = inputs.ids("user", inputs.given().as(LogOptions.class).userIds());
    withoutUsers =
        inputs.all().stream()
            .filter(input -> !user.isEmpty() && input.option().equals("withoutUsers"))
            .findFirst()
            .orElse(null);
    hasOrder = !order.isEmpty();
    leading = withoutUsers == null ? List.of() : user.subList(0, 1);
    trailing =
        withoutUsers == null
            ? List.of()
            : Stream.concat(user.stream().skip(1), order.stream()).toList();
  }

  /**
   * Null unless the lookup is one of the run's logs, or names a book and a user or an order.
   *
   * @param same the run's log that the lookup is, if any
   */
  static @Nullable LogLookup of(Columns file, @Nullable Input same, BookSource log, Inputs inputs) {
    boolean isSame = same != null;
    List<String> user = named("userColumn", file, isSame, inputs);
    if (user.isEmpty()) {
      user =
          same != null && file.names().contains(same.nameOf(0))
              ? List.of(same.nameOf(0))
              : Arrays.stream(file.usual(UsualNames.USER))
                  .limit(1)
                  .mapToObj(file.names()::get)
                  .toList();
    }
    List<String> order = named("orderColumn", file, isSame, inputs);
    if (order.isEmpty()) {
      // A catalogue's "order" is a place in a list.
      order =
          OrderColumns.named(file)
              .filter(name -> isSame || !Columns.isSame(name, "order"))
              .limit(1)
              .toList();
    }
    int[] book =
        IntStream.concat(
                IntStream.range(0, isSame || file.hasHeader() ? file.names().size() : 0)
                    .filter(column -> Columns.isSame(file.names().get(column), log.bookColumn())),
                Arrays.stream(file.usual(UsualNames.BOOK)))
            .toArray();
    return book.length > 0 && (isSame || !user.isEmpty() || !order.isEmpty())
        ? new LogLookup(inputs, file, user, order, book[0])
        : null;
  }

  /** The columns of one of the log's options. Their numbers mean nothing in another file. */
  private static List<String> named(String option, Columns file, boolean isSame, Inputs inputs) {
    String value = inputs.isGiven(option) ? inputs.given().text(option) : "";
    List<String> parts = file.names().contains(value) ? List.of(value) : Inputs.list(value);
    return !value.isEmpty()
            && parts.stream().allMatch(part -> file.has(part) && (isSame || Columns.isName(part)))
        ? Arrays.stream(file.findAll(option, parts)).mapToObj(file.names()::get).toList()
        : List.of();
  }

  BookColumns columns() {
    return ofBooks;
  }

  /** Where the key is among the picked columns. */
  int keyAt() {
    return leading.size();
  }

  Picks picks(Ids ids, @Nullable String keySplit) {
    List<Ids> all = leading.isEmpty() ? List.of(ids) : List.of(users, ids);
    return keySplit == null ? Picks.rows(all.toArray(Ids[]::new)) : Picks.keys(all, keySplit);
  }

  /** The columns to pick of a file, given the lookup's own. */
  IntStream around(int[] own, Columns file) {
    return Stream.of(file.findAll("userColumn", leading), own, file.findAll("userColumn", trailing))
        .flatMapToInt(Arrays::stream);
  }

  /** The log's books, with the lookup's own columns. The log is read once, in this process. */
  Input books(Input log, Wiring wiring) {
    if (books == null) {
      int end = log.width() - trailing.size();
      try {
        books =
            StagedBooks.stage(
                count(log, end, wiring).rows(),
                IntStream.range(keyAt(), end).mapToObj(log::nameOf).toList(),
                inputs.unfiltered(),
                wiring.staging());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return books;
  }

  private CommonestValues count(Input log, int end, Wiring wiring) {
    Set<String> forgottenOrders = leaveOutUsers(log, end, wiring);
    int key = keyAt();
    int order = log.width() - 1;
    return wiring.cutForThreads(log).parallelStream()
        .map(
            split -> {
              CommonestValues values = new CommonestValues(end - key - 1);
              split.read(
                  row -> {
                    boolean isForgotten =
                        !forgottenOrders.isEmpty()
                            && row.id(0).isEmpty()
                            && forgottenOrders.contains(row.trimmed(order));
                    if (!row.id(key).isEmpty() && !isForgotten) {
                      values.add(row.id(key).toString(), row, key + 1);
                    }
                  });
              return values;
            })
        .reduce(CommonestValues::merge)
        .orElseGet(() -> new CommonestValues(0));
  }

  /** Returns their orders, since a shop may name the customer only in an order's first row. */
  private Set<String> leaveOutUsers(Input log, int end, Wiring wiring) {
    Set<String> orders = new HashSet<>();
    if (withoutUsers == null) {
      return orders;
    }
    List<String> ids = new ArrayList<>();
    wiring.read(withoutUsers, row -> ids.add(row.id(0).toString()));
    int[] parts =
        IntStream.concat(IntStream.of(0), IntStream.range(end, log.width() - (hasOrder ? 1 : 0)))
            .toArray();
    UserFilter filter =
        new UserFilter(
            ids.stream().filter(id -> !id.isEmpty()).distinct().toList(),
            Collections.nCopies(parts.length, List.of()),
            users.form());
    if (hasOrder && !filter.isEmpty()) {
      Predicate<String> keeps = filter.keeps();
      log.sample(
          Integer.MAX_VALUE,
          wiring.staging(),
          row -> {
            if (!row.id(0).isEmpty() && !keeps.test(userOf(row, parts))) {
              orders.add(row.trimmed(log.width() - 1));
            }
          });
      orders.remove("");
    }
    log.leaveOut(filter, parts);
    return orders;
  }

  private static String userOf(InputRow row, int[] parts) {
    List<String> others = Arrays.stream(parts).skip(1).mapToObj(row::trimmed).toList();
    return (others.isEmpty() ? row.id(0) : Ids.join(row.id(0), others)).toString();
  }
}
