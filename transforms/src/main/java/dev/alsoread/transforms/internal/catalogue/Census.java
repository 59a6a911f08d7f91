package dev.alsoread.transforms.internal.catalogue;

import dev.alsoread.transforms.internal.flow.BatchCoder;
import dev.alsoread.transforms.internal.flow.Steps;
import dev.alsoread.transforms.internal.packed.Dictionary;
import dev.alsoread.transforms.internal.packed.IdOrder;
import dev.alsoread.transforms.internal.packed.IntLists;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.internal.packed.Texts;
import dev.alsoread.transforms.internal.packed.Top;
import dev.alsoread.transforms.internal.shelves.ShelfBatch;
import dev.alsoread.transforms.steps.Intake;
import dev.alsoread.transforms.steps.Refusal;
import dev.alsoread.transforms.steps.Step;
import it.unimi.dsi.fastutil.ints.Int2LongAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2LongSortedMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.SerializableBiConsumer;
import org.apache.beam.sdk.values.KV;

/** Adds up readers and shelf sizes: first in each bundle, then over all the bundles' parts. */
public final class Census {
  private final int maxShelf;
  private final Dictionary books = new Dictionary();
  private final Int2LongSortedMap usersByShelfSize = new Int2LongAVLTreeMap();
  private final TreeSet<ShelfSizes.Owner> largest = new TreeSet<>(ShelfSizes.Owner.ORDER);
  private int leastOfLargest = 1;
  private int[] readers = {};
  private long[] work = {};

  /** Some books of one bundle's census, few enough to shuffle. */
  public record Part(Texts books, int[] readers, long[] work, ShelfSizes shelves)
      implements Serializable {}

  public Census(int maxShelf) {
    this.maxShelf = maxShelf;
  }

  /** The step that sends each bundle's census, of what {@code count} adds, to one task. */
  public static <T> Step<T, KV<Integer, Part>> step(
      int maxShelf, int batchBytes, SerializableBiConsumer<Census, T> count) {
    return Step.<T, Part>of(
            (sides, out) -> {
              Census census = new Census(maxShelf);
              return Intake.of(
                  element -> count.accept(census, element),
                  () -> census.emitParts(batchBytes, out));
            })
        .andThen(Steps.toOneTask(BatchCoder.of(Part.class)));
  }

  public static Catalogue merge(Iterable<Part> parts, int maxShelf) {
    Census census = new Census(maxShelf);
    parts.forEach(census::merge);
    return census.catalogue();
  }

  public void count(ShelfBatch batch) {
    int[] batchReaders = new int[batch.books().size()];
    long[] batchWork = new long[batchReaders.length];
    IntLists shelves = batch.shelves();
    for (int user = 0; user < shelves.count(); user++) {
      int size = shelves.size(user);
      if (size > 0) {
        usersByShelfSize.mergeLong(size, 1, Long::sum);
      }
      if (size <= maxShelf) {
        checkLimit(batch, user);
        countShelf(shelves, user, batchReaders, batchWork);
        if (size >= leastOfLargest) {
          offer(new ShelfSizes.Owner(batch.users().string(user), size));
        }
      }
    }
    Slice id = new Slice();
    for (int book = 0; book < batchReaders.length; book++) {
      if (batchReaders[book] > 0) {
        add(batch.books().get(book, id), batchReaders[book], batchWork[book]);
      }
    }
  }

  private void offer(ShelfSizes.Owner owner) {
    largest.add(owner);
    if (largest.size() > ShelfSizes.LARGEST) {
      largest.pollLast();
      leastOfLargest = largest.last().books();
    }
  }

  private static void countShelf(IntLists shelves, int user, int[] readers, long[] work) {
    int size = shelves.size(user);
    for (int at = shelves.from(user); at < shelves.to(user); at++) {
      readers[shelves.values()[at]]++;
      work[shelves.values()[at]] += size;
    }
  }

  private static void checkLimit(ShelfBatch batch, int user) {
    int size = batch.shelves().size(user);
    if (size > ShelfSizes.LIMIT) {
      throw new Refusal(
          String.format(
              Locale.ROOT,
              "User '%s' has %,d books, and the limit for a shelf is %,d. Leave such users out with"
                  + " maxShelf, or check that the user and book are not swapped.",
              batch.users().string(user),
              size,
              ShelfSizes.LIMIT));
    }
  }

  /** Lists books that may have no reader. */
  public void include(Texts ids) {
    Slice id = new Slice();
    for (int book = 0; book < ids.size(); book++) {
      add(ids.get(book, id), 0, 0);
    }
  }

  private void merge(Part part) {
    part.shelves.largest().forEach(this::offer);
    Slice id = new Slice();
    for (int book = 0; book < part.books.size(); book++) {
      add(part.books.get(book, id), part.readers[book], part.work[book]);
    }
    for (int i = 0; i < part.shelves.sizes().length; i++) {
      usersByShelfSize.mergeLong(part.shelves.sizes()[i], part.shelves.users()[i], Long::sum);
    }
  }

  private void add(Slice id, int moreReaders, long moreWork) {
    int book = books.add(id);
    if (book == readers.length) {
      readers = IntArrays.grow(readers, book + 1);
      work = LongArrays.grow(work, book + 1);
    }
    readers[book] = Math.addExact(readers[book], moreReaders);
    work[book] += moreWork;
  }

  private void emitParts(int batchBytes, Consumer<Part> out) {
    out.accept(new Part(new Texts(), new int[0], new long[0], shelfSizes()));
    ShelfSizes none = new ShelfSizes(new int[0], new long[0], maxShelf, List.of());
    Slice id = new Slice();
    for (int from = 0, to = 0; from < books.size(); from = to) {
      Texts ids = new Texts();
      while (to < books.size() && ids.byteSize() + 16L * ids.size() < batchBytes) {
        ids.add(books.texts().get(to++, id));
      }
      out.accept(
          new Part(
              ids,
              Arrays.copyOfRange(readers, from, to),
              Arrays.copyOfRange(work, from, to),
              none));
    }
  }

  public Catalogue catalogue() {
    int[] byId = IdOrder.sort(books.texts());
    long[] standings = new long[byId.length];
    Arrays.setAll(standings, place -> -Top.standing(readers[byId[place]], place));
    LongArrays.unstableSort(standings);
    int[] idPlaces = Arrays.stream(standings).mapToInt(negated -> Top.idPlace(-negated)).toArray();
    int[] order = Arrays.stream(idPlaces).map(place -> byId[place]).toArray();
    return new Catalogue(
        new Dictionary(books.texts().select(order)),
        Arrays.stream(order).map(book -> readers[book]).toArray(),
        Arrays.stream(order).mapToLong(book -> work[book]).toArray(),
        IdOrder.places(idPlaces),
        idPlaces,
        shelfSizes());
  }

  private ShelfSizes shelfSizes() {
    return new ShelfSizes(
        usersByShelfSize.keySet().toIntArray(),
        usersByShelfSize.values().toLongArray(),
        maxShelf,
        List.copyOf(largest));
  }
}
