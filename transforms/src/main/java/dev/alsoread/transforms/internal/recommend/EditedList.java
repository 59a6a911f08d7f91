package dev.alsoread.transforms.internal.recommend;

import dev.alsoread.transforms.internal.editing.Editor;
import dev.alsoread.transforms.internal.editing.Stock;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.views.Text;
import dev.alsoread.transforms.views.TextList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A user's suggestions under rules. To a test, a book is its work. */
public final class EditedList extends UserList {
  private final ScoredList scored;
  private final Stock stock;
  private final Editor editor;
  private final IntArrayList givers = new IntArrayList();
  private int[] editions = {};

  public EditedList(ScoredList scored, Stock stock) {
    super(stock.codes(), scored.readBooks());
    this.scored = scored;
    this.stock = stock;
    editor = new Editor(stock);
  }

  @Override
  public void make(Slice user, Function<Role, int[]> books, int top, IntPredicate mayOffer) {
    name.set(user);
    scored.start(user, books);
    shelf = works(scored.shelf);
    heldOut = works(books.apply(Role.TEST));
    editions = books.apply(Role.EDITIONS);
    editor.start(books.apply(Role.OWN), books.apply(Role.EXCLUDED), false, mayOffer);
    editor.cut(scored, top);
  }

  /** Unknown books stay, each a work of its own. */
  private int[] works(int[] books) {
    return IntStream.concat(
            Arrays.stream(books).filter(book -> book < 0),
            Arrays.stream(books).filter(book -> book >= 0).map(stock::workOf).sorted().distinct())
        .toArray();
  }

  @Override
  public int size() {
    return editor.size();
  }

  @Override
  public int code(int index) {
    return stock.workOf(editor.book(index));
  }

  @Override
  public Text book(int index) {
    return idOf(editor.book(index));
  }

  @Override
  public float score(int index) {
    return scored.score(editor.entry(index));
  }

  @Override
  public boolean isPopular(int index) {
    return scored.isPopular(editor.entry(index));
  }

  @Override
  public boolean isFromCatalogue(int index) {
    return scored.isFromCatalogue(editor.entry(index));
  }

  /** A reason is named by the edition that the user has. */
  @Override
  public TextList because(int index) {
    givers.clear();
    scored.givers(editor.entry(index)).forEach(giver -> givers.add(ownEdition(giver)));
    return named(givers);
  }

  private int ownEdition(int giver) {
    return Arrays.binarySearch(editions, giver) >= 0
        ? giver
        : Arrays.stream(editions)
            .filter(book -> stock.scoredAs(book) == giver)
            .findFirst()
            .orElse(giver);
  }

  @Override
  public boolean isNewUser() {
    return scored.isNewUser();
  }
}
