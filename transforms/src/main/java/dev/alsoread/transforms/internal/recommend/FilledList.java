package dev.alsoread.transforms.internal.recommend;

import static java.util.Objects.requireNonNull;

import dev.alsoread.transforms.internal.catalogue.Catalogue;
import dev.alsoread.transforms.internal.packed.Dictionary;
import dev.alsoread.transforms.internal.packed.IntLists;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.internal.packed.Top;
import dev.alsoread.transforms.views.NeighboursView;
import dev.alsoread.transforms.views.Text;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import org.jspecify.annotations.Nullable;

/**
 * A book's neighbours by its readers, and then as many as are lacking from the catalogue. A reused
 * view.
 */
public final class FilledList implements NeighboursView {
  private final Catalogue described;
  private final int wanted;
  private final IntArrayList neighbours = new IntArrayList();
  private final FloatArrayList scores = new FloatArrayList();
  private final IntLists linksOf;
  private final Top more = new Top();
  private final Slice id = new Slice();
  private @Nullable NeighboursView first;
  private Text book = id;
  private int firstSize;
  private int size;

  /**
   * The links must be up to twice as many for a book as are {@code wanted}, as half may be listed
   * already.
   */
  public FilledList(Catalogue described, Iterable<Links> links, int wanted) {
    this.described = described;
    this.wanted = wanted;
    IntArrayList books = new IntArrayList();
    for (Links some : links) {
      books.addElements(books.size(), some.books());
      neighbours.addElements(neighbours.size(), some.neighbours());
      scores.addElements(scores.size(), some.scores());
    }
    linksOf = IntLists.groupIndexes(books, described.size());
  }

  /** Moves the view to a book, and its list by readers if it has one. */
  public FilledList of(Text book, @Nullable NeighboursView list) {
    this.book = book;
    first = list;
    firstSize = list == null ? 0 : list.size();
    IntSet listed = new IntOpenHashSet();
    for (int i = 0; list != null && i < firstSize && firstSize < wanted; i++) {
      listed.add(described.codes().find(id.set(list.neighbour(i))));
    }
    more.reset(wanted - firstSize);
    int code = described.codes().find(id.set(book));
    for (int link : code == Dictionary.ABSENT ? new int[0] : linksOf.copy(code)) {
      if (!listed.contains(neighbours.getInt(link))) {
        more.offer(
            Top.standingOfFloat(
                scores.getFloat(link), described.idPlaces()[neighbours.getInt(link)]));
      }
    }
    size = firstSize + more.sort();
    return this;
  }

  @Override
  public Text book() {
    return book;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Text neighbour(int index) {
    return index < firstSize
        ? requireNonNull(first).neighbour(index)
        : described.ids().get(described.byId()[Top.idPlace(more.get(index - firstSize))], id);
  }

  @Override
  public float score(int index) {
    return index < firstSize
        ? requireNonNull(first).score(index)
        : Top.floatScore(more.get(index - firstSize));
  }

  @Override
  public int sharedReaders(int index) {
    return index < firstSize ? requireNonNull(first).sharedReaders(index) : 0;
  }
}
