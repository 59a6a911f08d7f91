package dev.alsoread.transforms.internal.recommend;

import dev.alsoread.transforms.internal.packed.Dictionary;
import dev.alsoread.transforms.internal.packed.Selection;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.views.SuggestionsView;
import dev.alsoread.transforms.views.Text;
import dev.alsoread.transforms.views.TextList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** One user's suggestions, with what is needed to judge them. A reused view. */
public abstract class UserList implements SuggestionsView {
  final Slice name = new Slice();
  private final Slice bookId = new Slice();
  private final Selection because = new Selection();
  final Dictionary codes;
  private final int readBooks;

  /** The counted books that are the user's own, ascending. */
  int[] shelf = {};

  int[] heldOut = {};

  UserList(Dictionary codes, int readBooks) {
    this.codes = codes;
    this.readBooks = readBooks;
  }

  /** Moves the view to a user, given their books in each role. */
  public abstract void make(
      Slice user, Function<Role, int[]> books, int top, IntPredicate mayOffer);

  public abstract int code(int index);

  /** Whether none of the user's readings, if there are any, is of a known book. */
  public abstract boolean isNewUser();

  @Override
  public Text user() {
    return name;
  }

  @Override
  public Text book(int index) {
    return idOf(code(index));
  }

  final Text idOf(int book) {
    return codes.texts().get(book, bookId);
  }

  final TextList named(IntList books) {
    because.indexes.clear();
    because.indexes.addAll(books);
    return because.of(codes.texts());
  }

  /** How many books have a reader. They have the lowest codes. */
  public int readBooks() {
    return readBooks;
  }

  public int heldOutCount() {
    return heldOut.length;
  }

  public long heldOutOnShelf() {
    return Arrays.stream(heldOut).filter(book -> Arrays.binarySearch(shelf, book) >= 0).count();
  }

  public boolean isHeldOut(int index) {
    return Arrays.binarySearch(heldOut, code(index)) >= 0;
  }
}
