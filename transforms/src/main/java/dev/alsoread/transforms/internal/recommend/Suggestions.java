package dev.alsoread.transforms.internal.recommend;

import dev.alsoread.transforms.internal.catalogue.Catalogue;
import dev.alsoread.transforms.internal.packed.Selection;
import dev.alsoread.transforms.internal.packed.Top;
import dev.alsoread.transforms.views.TextList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/** One user's suggestions from neighbour lists. */
final class Suggestions extends UserList {
  private static final int REASONS = 3;

  private final Catalogue catalogue;
  private final int wanted;
  private final BitSet offerable;
  private final int[] mostRead;

  // Zero between users.
  private final double[] scores;
  private final int[] rankOf;

  private final int[] touched;
  private final BitSet barred = new BitSet();
  private final Top top = new Top();
  private final IntArrayList books = new IntArrayList();
  private final List<Top> reasons = new ArrayList<>();
  private final Selection because = new Selection();

  private HeldLists lists = new HeldLists(0);

  private int similar;
  private boolean isExplained;

  Suggestions(Catalogue catalogue, Offer settings) {
    super(catalogue.ids(), catalogue.readBooks());
    this.catalogue = catalogue;
    wanted = settings.top();
    offerable = settings.offerable(catalogue.codes());
    mostRead = offerable.stream().filter(book -> catalogue.readers()[book] > 0).toArray();
    scores = new double[catalogue.size()];
    rankOf = new int[catalogue.size()];
    touched = new int[catalogue.size() + 1];
  }

  void emit(Group group, Consumer<UserList> out) {
    lists = group.lists;
    for (int user : group.getLists.stream().toArray()) {
      group.users.texts().get(user, name);
      shelf = group.books(user, Role.SHELF);
      heldOut = group.books(user, Role.TEST);
      int[] others = group.books(user, Role.BARRED);
      bar(shelf, true);
      bar(others, true);
      choose(addShares());
      fill();
      bar(shelf, false);
      bar(others, false);
      books.forEach(barred::clear);
      isExplained = false;
      out.accept(this);
    }
  }

  private void bar(int[] some, boolean value) {
    for (int book : some) {
      barred.set(book, value);
    }
  }

  /** Spreads each shelf book's point, and returns how many books in {@code touched} got some. */
  private int addShares() {
    int count = 0;
    for (int book : shelf) {
      int[] neighbours = lists.neighbours(book);
      double[] shares = lists.shares(book);
      for (int at = lists.from(book), to = lists.to(book); at < to; at++) {
        int neighbour = neighbours[at];
        double before = scores[neighbour];
        touched[count] = neighbour;
        count += (int) ((Double.doubleToRawLongBits(before) - 1) >>> 63); // 1 if it was 0
        scores[neighbour] = before + shares[at];
      }
    }
    return count;
  }

  private void choose(int count) {
    top.reset(wanted);
    float floor = 0;
    for (int i = 0; i < count; i++) {
      int book = touched[i];
      float score = (float) scores[book];
      scores[book] = 0;
      if (score >= floor && offerable.get(book) && !barred.get(book)) {
        top.offer(Top.standingOfFloat(score, catalogue.idPlaces()[book]));
        floor = Top.floatScore(top.floor());
      }
    }
    similar = top.sort();
    books.clear();
    for (int rank = 0; rank < similar; rank++) {
      books.add(catalogue.byId()[Top.idPlace(top.get(rank))]);
      barred.set(books.topInt());
    }
  }

  private void fill() {
    for (int i = 0; i < mostRead.length && books.size() < wanted; i++) {
      if (!barred.get(mostRead[i])) {
        books.add(mostRead[i]);
      }
    }
  }

  /** Goes over the shelf's lists again, now that it is known which few books need reasons. */
  private void explain() {
    for (int rank = 0; rank < similar; rank++) {
      if (rank == reasons.size()) {
        reasons.add(new Top());
      }
      reasons.get(rank).reset(REASONS);
      rankOf[books.getInt(rank)] = rank + 1;
    }
    for (int book : shelf) {
      int[] neighbours = lists.neighbours(book);
      for (int at = lists.from(book), to = lists.to(book); at < to; at++) {
        int rank = rankOf[neighbours[at]];
        if (rank != 0) {
          reasons
              .get(rank - 1)
              .offer(
                  Top.standingOfFloat((float) lists.shares(book)[at], catalogue.idPlaces()[book]));
        }
      }
    }
    for (int rank = 0; rank < similar; rank++) {
      rankOf[books.getInt(rank)] = 0;
    }
    isExplained = true;
  }

  @Override
  public int size() {
    return books.size();
  }

  @Override
  public int code(int index) {
    return books.getInt(index);
  }

  @Override
  public boolean isFromCatalogue(int index) {
    return false;
  }

  @Override
  public boolean isPopular(int index) {
    return index >= similar;
  }

  @Override
  public float score(int index) {
    return isPopular(index) ? 0 : Top.floatScore(top.get(index));
  }

  @Override
  public TextList because(int index) {
    because.indexes.clear();
    if (!isPopular(index)) {
      if (!isExplained) {
        explain();
      }
      Top givers = reasons.get(index);
      for (int i = 0, count = givers.sort(); i < count; i++) {
        because.indexes.add(catalogue.byId()[Top.idPlace(givers.get(i))]);
      }
    }
    return because.of(catalogue.ids());
  }

  @Override
  public boolean isNewUser() {
    return shelf.length == 0;
  }
}
