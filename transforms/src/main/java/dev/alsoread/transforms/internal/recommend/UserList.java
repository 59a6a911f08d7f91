package dev.alsoread.transforms.internal.recommend;

import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.internal.packed.Texts;
import dev.alsoread.transforms.views.SuggestionsView;
import dev.alsoread.transforms.views.Text;
import java.util.Arrays;

/** One user's suggestions, with what is needed to judge them. A reused view. */
public abstract class UserList implements SuggestionsView {
  final Slice name = new Slice();
  private final Slice bookId = new Slice();
  private final Texts ids;
  private final int readBooks;

  /** The counted books that are the user's own, ascending. */
  int[] shelf = {};

  int[] heldOut = {};

  UserList(Texts ids, int readBooks) {
    this.ids = ids;
    this.readBooks = readBooks;
  }

  public abstract int code(int index);

  /** Whether none of the user's readings, if there are any, is of a known book. */
  public abstract boolean isNewUser();

  @Override
  public Text user() {
    return name;
  }

  @Override
  public Text book(int index) {
    return ids.get(code(index), bookId);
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
