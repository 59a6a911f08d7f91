package dev.alsoread.transforms.internal.engine.shelves;

import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.IntLists;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.internal.engine.packed.Sizing;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.packed.Texts;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A whole log in one worker's memory, in which a user is found by id. Its readings stay as they
 * were packed, since a later one may be the return of an earlier one.
 *
 * @param readings for each user, the packed values, each behind its length
 */
public record ShelfIndex(Dictionary users, Texts readings) implements Serializable {
  public static final ShelfIndex NONE = of(List.of());

  public static ShelfIndex of(Iterable<Pairs> batches) {
    Dictionary users = new Dictionary();
    IntArrayList userOf = new IntArrayList();
    Texts values = new Texts();
    for (Pairs batch : batches) {
      for (Pairs.Cursor pair = batch.cursor(); pair.next(); ) {
        userOf.add(users.add(pair.key));
        values.add(pair.value);
      }
    }
    IntLists byUser = IntLists.groupIndexes(userOf, users.size());
    Texts readings = new Texts();
    Slice value = new Slice();
    for (int user = 0; user < users.size(); user++) {
      for (int at = byUser.from(user); at < byUser.to(user); at++) {
        readings.tail().writeField(values.get(byUser.values()[at], value));
      }
      readings.endText();
    }
    return new ShelfIndex(users, readings);
  }

  /** Writes a user's readings, if there are any. */
  public void copy(Slice user, ReadingWriter out) {
    Slice value = new Slice();
    for (Slice rest = readingsOf(user); !rest.isEmpty(); ) {
      out.add(user, out.next.take(rest.takeField(value)));
    }
  }

  /** The codes that a user's books have in {@code known}. */
  public int[] booksOf(Slice user, Dictionary known) {
    IntArrayList codes = new IntArrayList();
    ReadingColumns columns = new ReadingColumns();
    for (Slice rest = readingsOf(user); !rest.isEmpty(); ) {
      codes.add(known.find(columns.take(rest.takeField(new Slice()))));
    }
    return codes.intStream().filter(code -> code != Dictionary.ABSENT).toArray();
  }

  /** Gives all users' shelves, some at a time. */
  public void forEach(Consumer<ShelfBatch> out) {
    List<Pairs> some = new ArrayList<>();
    ReadingWriter writer = new ReadingWriter(Sizing.DEFAULT.batchBytes(), some::add);
    for (int user = 0; user < users.size(); user++) {
      copy(users.texts().get(user, new Slice()), writer);
      if (!some.isEmpty() || user == users.size() - 1) {
        writer.flush();
        out.accept(Shelver.shelve(some));
        some.clear();
      }
    }
  }

  private Slice readingsOf(Slice id) {
    int user = users.find(id);
    return user == Dictionary.ABSENT ? new Slice() : readings.get(user, new Slice());
  }

  /** The latest of a user's times, or 0 if that is later. */
  public double latest(Slice user) {
    double latest = 0;
    ReadingColumns columns = new ReadingColumns();
    for (Slice rest = readingsOf(user); !rest.isEmpty(); ) {
      columns.take(rest.takeField(new Slice()));
      latest = columns.time > latest ? columns.time : latest;
    }
    return latest;
  }
}
