package dev.alsoread.transforms.internal.engine.shelves;

import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.IntLists;
import dev.alsoread.transforms.internal.engine.packed.Lookups;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.packed.Texts;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** Turns the batches of one bucket, as a {@link ReadingWriter} packed them, into shelves. */
public final class Shelver {
  private final Dictionary users = new Dictionary();
  private final Dictionary books = new Dictionary();
  private final Dictionary kinds = Dictionary.of(List.of(""));
  private final Lookups userCodes = Lookups.adding(users);
  private final Lookups bookCodes = Lookups.adding(books);
  private int count;

  // Empty until a reading has more than a user and a book.
  private final IntArrayList kindOf = new IntArrayList();
  private final DoubleArrayList timeOf = new DoubleArrayList();
  private final LongArrayList orderOf =
      new LongArrayList(); // Ends with the last that has an order.

  private final Returns returns = new Returns();
  private final ReadingColumns columns = new ReadingColumns();

  private Shelver() {}

  public static ShelfBatch shelve(Iterable<Pairs> bucket) {
    Shelver shelver = new Shelver();
    bucket.forEach(shelver::add);
    return shelver.batch(shelver.users.texts(), shelver.kinds.texts());
  }

  /** The batch with another id for each of its books. Readings that become one count once. */
  public static ShelfBatch rename(ShelfBatch batch, Texts ids) {
    return again(batch, ids, true);
  }

  /** The batch with one event for each counted book of each user, whatever its kinds. */
  public static ShelfBatch withoutKinds(ShelfBatch batch) {
    ShelfBatch counted = batch.select((user, event) -> batch.events().isCounted(event));
    return batch.events().kindNames().size() == 1 ? counted : again(counted, batch.books(), false);
  }

  private static ShelfBatch again(ShelfBatch batch, Texts ids, boolean keepsKinds) {
    Shelver shelver = new Shelver();
    Events events = batch.events();
    int[] codes = Lookups.adding(shelver.books).all(ids);
    for (int user = 0; user < batch.users().size(); user++) {
      for (int event = events.books().from(user); event < events.books().to(user); event++) {
        int owner = user;
        int book = codes[events.books().values()[event]];
        int kind = events.isPlain() || !keepsKinds ? 0 : events.kinds()[event];
        events.forEachTime(
            event,
            (time, order) -> {
              if (!events.isPlain()) {
                shelver.addColumns(kind, time, order);
              }
              shelver.userCodes.codes().add(owner);
              shelver.bookCodes.codes().add(book);
              shelver.count++;
            });
      }
    }
    return shelver.batch(batch.users(), events.kindNames());
  }

  /**
   * The batch with a user for each order. They have no times, and ids that only differ from one
   * another.
   */
  public static ShelfBatch byOrder(ShelfBatch batch) {
    Texts ids = new Texts();
    IntLists.Builder books = new IntLists.Builder();
    Slice id = new Slice();
    for (int user = 0; user < batch.users().size(); user++) {
      List<Basket> baskets = Basket.of(batch.events(), user, (any, event) -> true);
      for (int i = 0; i < baskets.size(); i++) {
        ids.tail().write(batch.users().get(user, id));
        ids.add(Slice.of(" #" + (i + 1)));
        Arrays.stream(baskets.get(i).books()).forEach(books::add);
        books.endList();
      }
    }
    return ShelfBatch.of(ids, batch.books(), Events.plain(books.build()));
  }

  private ShelfBatch batch(Texts userIds, Texts kindNames) {
    IntArrayList userOf = userCodes.codes();
    Events events = events(userOf, bookCodes.codes(), userIds.size(), kindNames);
    return ShelfBatch.of(userIds, books.texts(), events);
  }

  private void add(Pairs batch) {
    for (Pairs.Cursor pair = batch.cursor(); pair.next(); ) {
      if (pair.value.at(0) == 0) {
        pair.value.skip(1);
      } else {
        takeColumns(pair.value);
      }
      userCodes.offer(pair.key);
      bookCodes.offer(pair.value);
      count++;
    }
  }

  private void takeColumns(Slice value) {
    columns.take(value);
    int kind = columns.kind.isEmpty() ? 0 : kinds.add(columns.kind);
    addColumns(columns.isCounted ? kind : ~kind, columns.time, columns.order);
    if (columns.isCounted && columns.quantity != ReadingColumns.NO_QUANTITY) {
      returns.add(count, columns.quantity);
    }
  }

  private void addColumns(int kind, double time, long order) {
    padColumns();
    kindOf.add(kind);
    timeOf.add(time);
    if (order != 0) {
      while (orderOf.size() < count) {
        orderOf.add(0);
      }
      orderOf.add(order);
    }
  }

  private void padColumns() {
    while (kindOf.size() < count) {
      kindOf.add(0);
      timeOf.add(Double.NaN);
    }
  }

  private Events events(IntArrayList userOf, IntArrayList bookOf, int userCount, Texts kindNames) {
    if (kindOf.isEmpty()) {
      return Events.plain(IntLists.group(userOf, bookOf, userCount).distinctInPlace(books.size()));
    }
    padColumns();
    IntLists readings = IntLists.groupIndexes(userOf, userCount);
    Events.Builder events = new Events.Builder(kindNames);
    // A user's events of one book are chained, latest first, and numbered from 1.
    int[] latest = new int[books.size()];
    int[] previous = new int[userOf.size() + 1];
    for (int user = 0; user < readings.count(); user++) {
      int others = events.size();
      IntPredicate isReturned = returns.of(readings, user, bookOf);
      for (int at = readings.from(user); at < readings.to(user); at++) {
        int reading = readings.values()[at];
        int book = bookOf.getInt(reading);
        if (!returns.isReading(reading) && !isReturned.test(book)) {
          continue;
        }
        int kind = isReturned.test(book) ? ~0 : kindOf.getInt(reading);
        long order = reading < orderOf.size() ? orderOf.getLong(reading) : 0;
        int same = latest[book];
        while (same > others && events.kind(same - 1) != kind) {
          same = previous[same];
        }
        if (same > others) {
          events.repeat(same - 1, timeOf.getDouble(reading), order);
        } else {
          events.add(book, kind, timeOf.getDouble(reading), order);
          previous[events.size()] = latest[book];
          latest[book] = events.size();
        }
      }
      events.endUser();
    }
    return events.build();
  }
}
