package dev.alsoread.transforms.internal.shelves;

import dev.alsoread.transforms.internal.flow.Buckets;
import dev.alsoread.transforms.internal.flow.Sizing;
import dev.alsoread.transforms.internal.packed.Dictionary;
import dev.alsoread.transforms.internal.packed.IntLists;
import dev.alsoread.transforms.internal.packed.Lookups;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.internal.packed.Texts;
import dev.alsoread.transforms.steps.Intake;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.KV;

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

  private Shelver() {}

  /** The step that sends each user's readings to one bucket, given the size of all. */
  public static Intake<Pairs> route(
      long totalBytes, Sizing sizing, Consumer<KV<Integer, Pairs>> out) {
    int count = sizing.bucketsFor(totalBytes);
    Buckets buckets = new Buckets(count, totalBytes, sizing, out);
    return Intake.of(
        batch -> {
          for (Pairs.Cursor pair = batch.cursor(); pair.next(); ) {
            buckets.add(pair.key.shareOf(count), pair.key, pair.value);
          }
          if (buckets.isFullAfter(batch)) {
            buckets.flush();
          }
        },
        buckets::flush);
  }

  public static ShelfBatch shelve(Iterable<Pairs> bucket) {
    Shelver shelver = new Shelver();
    bucket.forEach(shelver::add);
    return shelver.batch(shelver.users.texts(), shelver.kinds.texts());
  }

  /** The batch with another id for each of its books. Readings that become one count once. */
  public static ShelfBatch rename(ShelfBatch batch, Texts ids) {
    Shelver shelver = new Shelver();
    Events events = batch.events();
    int[] codes = Lookups.adding(shelver.books).all(ids);
    for (int user = 0; user < batch.users().size(); user++) {
      for (int event = events.books().from(user); event < events.books().to(user); event++) {
        shelver.userCodes.codes().add(user);
        shelver.bookCodes.codes().add(codes[events.books().values()[event]]);
        shelver.count++;
      }
    }
    shelver.kindOf.addElements(0, events.kinds());
    shelver.timeOf.addElements(0, events.times());
    return shelver.batch(batch.users(), events.kindNames());
  }

  private ShelfBatch batch(Texts userIds, Texts kindNames) {
    IntArrayList userOf = userCodes.codes();
    Events events = events(userOf, bookCodes.codes(), userIds.size(), kindNames);
    return ShelfBatch.of(userIds, books.texts(), events);
  }

  private void add(Pairs batch) {
    for (Pairs.Cursor pair = batch.cursor(); pair.next(); ) {
      byte flags = pair.value.at(0);
      pair.value.skip(1);
      if (flags != 0) {
        takeColumns(flags, pair.value);
      }
      userCodes.offer(pair.key);
      bookCodes.offer(pair.value);
      count++;
    }
  }

  private void takeColumns(int flags, Slice value) {
    padColumns();
    timeOf.add(ReadingWriter.takeTime(flags, value));
    Slice name = ReadingWriter.takeKind(flags, value);
    int kind = name.isEmpty() ? 0 : kinds.add(name);
    kindOf.add(ReadingWriter.isCounted(flags) ? kind : ~kind);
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
      for (int at = readings.from(user); at < readings.to(user); at++) {
        int reading = readings.values()[at];
        int book = bookOf.getInt(reading);
        int same = latest[book];
        while (same > others && events.kind(same - 1) != kindOf.getInt(reading)) {
          same = previous[same];
        }
        if (same > others) {
          events.repeat(same - 1, timeOf.getDouble(reading));
        } else {
          events.add(book, kindOf.getInt(reading), timeOf.getDouble(reading));
          previous[events.size()] = latest[book];
          latest[book] = events.size();
        }
      }
      events.endUser();
    }
    return events.build();
  }
}
