package dev.alsoread.transforms.internal.recommend;

import dev.alsoread.transforms.internal.editing.Editor;
import dev.alsoread.transforms.internal.packed.Dictionary;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.views.TextList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** A user's books in the order of their scores. */
public abstract class ScoredList extends UserList implements Editor.Entries {
  final BitSet barred = new BitSet();

  ScoredList(Dictionary codes, int readBooks) {
    super(codes, readBooks);
  }

  /** Takes the neighbour lists that the next users need, if it works from those. */
  void receive(HeldLists lists) {}

  /** Moves to a user, and sets their {@link #shelf}. */
  abstract void read(Function<Role, int[]> books);

  /** As {@link #because}, in codes. */
  abstract IntList givers(int index);

  final void start(Slice user, Function<Role, int[]> books) {
    name.set(user);
    read(books);
    barred.clear();
    Arrays.stream(shelf).forEach(barred::set);
    Arrays.stream(books.apply(Role.BARRED)).forEach(barred::set);
  }

  @Override
  public final void make(Slice user, Function<Role, int[]> books, int top, IntPredicate mayOffer) {
    start(user, books);
    heldOut = books.apply(Role.TEST);
    rank(top, mayOffer);
  }

  @Override
  public final TextList because(int index) {
    return named(givers(index));
  }
}
