package dev.alsoread.transforms.internal.engine.count;

import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.IdOrder;
import dev.alsoread.transforms.internal.engine.packed.IntLists;
import dev.alsoread.transforms.internal.engine.packed.Lookups;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.packed.Texts;
import dev.alsoread.transforms.internal.engine.packed.Top;
import dev.alsoread.transforms.internal.engine.shelves.Guests;
import dev.alsoread.transforms.internal.engine.shelves.ShelfBatch;
import dev.alsoread.transforms.steps.Refusal;
import it.unimi.dsi.fastutil.ints.Int2LongAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2LongSortedMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Adds up readers and shelf sizes: first in each bundle, and then in each slot for a share of the
 * books. One task only numbers them, and so meets each book once however many bundles there were.
 */
public final class Census {
  private final int maxShelf;
  private final Dictionary books = new Dictionary();
  private final Int2LongSortedMap usersByShelfSize = new Int2LongAVLTreeMap();
  private final TreeSet<ShelfSizes.Owner> largest = new TreeSet<>(ShelfSizes.Owner.ORDER);
  private int leastOfLargest = 1;
  private int[] readers = {};
  private long[] work = {};

  /** Some books of a census, few enough to shuffle. */
  public record Part(Texts books, int[] readers, long[] work, ShelfSizes shelves)
      implements Serializable {}

  public Census(int maxShelf) {
    this.maxShelf = maxShelf;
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
          offer(new ShelfSizes.Owner(Guests.describe(batch.users().get(user, new Slice())), size));
        }
      }
    }
    int[] read =
        IntStream.range(0, batchReaders.length).filter(book -> batchReaders[book] > 0).toArray();
    add(batch.books(), read, batchReaders, batchWork);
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
    add(ids, IntStream.range(0, ids.size()).toArray(), new int[ids.size()], new long[ids.size()]);
  }

  public void merge(Part part) {
    part.shelves.largest().forEach(this::offer);
    add(part.books, IntStream.range(0, part.books.size()).toArray(), part.readers, part.work);
    for (int i = 0; i < part.shelves.sizes().length; i++) {
      usersByShelfSize.mergeLong(part.shelves.sizes()[i], part.shelves.users()[i], Long::sum);
    }
  }

  private void add(Texts ids, int[] chosen, int[] moreReaders, long[] moreWork) {
    int[] codes = Lookups.adding(books).all(ids.select(chosen));
    readers = IntArrays.grow(readers, books.size());
    work = LongArrays.grow(work, books.size());
    for (int i = 0; i < codes.length; i++) {
      readers[codes[i]] = Math.addExact(readers[codes[i]], moreReaders[chosen[i]]);
      work[codes[i]] += moreWork[chosen[i]];
    }
  }

  /** Deals the books to so many shares. */
  public void emitParts(int shares, int batchBytes, BiConsumer<Integer, Part> out) {
    out.accept(0, part(new int[0], shelfSizes()));
    ShelfSizes none = new ShelfSizes(new int[0], new long[0], maxShelf, List.of());
    Slice id = new Slice();
    IntArrayList shareOf = new IntArrayList(books.size());
    for (int book = 0; book < books.size(); book++) {
      shareOf.add(books.texts().get(book, id).shareOf(shares));
    }
    IntLists byShare = IntLists.groupIndexes(shareOf, shares);
    for (int share = 0, to = 0; share < shares; share++) {
      for (int from = to; from < byShare.to(share); from = to) {
        for (long bytes = 0; to < byShare.to(share) && bytes < batchBytes; to++) {
          bytes += books.texts().length(byShare.values()[to]) + 16L;
        }
        out.accept(share, part(Arrays.copyOfRange(byShare.values(), from, to), none));
      }
    }
  }

  private Part part(int[] chosen, ShelfSizes shelves) {
    int[] theirReaders = new int[chosen.length];
    long[] theirWork = new long[chosen.length];
    for (int i = 0; i < chosen.length; i++) {
      theirReaders[i] = readers[chosen[i]];
      theirWork[i] = work[chosen[i]];
    }
    return new Part(books.texts().select(chosen), theirReaders, theirWork, shelves);
  }

  public Catalogue catalogue() {
    int[] byId = IdOrder.sort(books.texts());
    long[] standings = new long[byId.length];
    Arrays.setAll(standings, place -> -Top.standing(readers[byId[place]], place));
    LongArrays.unstableSort(standings);
    int[] idPlaces = Arrays.stream(standings).mapToInt(negated -> Top.idPlace(-negated)).toArray();
    Part all = part(Arrays.stream(idPlaces).map(place -> byId[place]).toArray(), shelfSizes());
    return new Catalogue(
        new Dictionary(all.books),
        all.readers,
        all.work,
        IdOrder.places(idPlaces),
        idPlaces,
        all.shelves);
  }

  private ShelfSizes shelfSizes() {
    return new ShelfSizes(
        usersByShelfSize.keySet().toIntArray(),
        usersByShelfSize.values().toLongArray(),
        maxShelf,
        List.copyOf(largest));
  }
}
