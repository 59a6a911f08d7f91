package dev.alsoread.transforms.internal.engine.advise;

import static java.util.Objects.requireNonNull;

import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.Selection;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.packed.Texts;
import dev.alsoread.transforms.internal.engine.rules.RuleIndex;
import dev.alsoread.transforms.views.NeighboursView;
import dev.alsoread.transforms.views.SuggestionsView;
import dev.alsoread.transforms.views.Text;
import dev.alsoread.transforms.views.TextList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One list, with what is needed to judge it. A reused view. */
public final class Advice implements SuggestionsView, NeighboursView {
  private final Texts ids;
  private final @Nullable RuleIndex rules;
  private final int readBooks;
  private final Slice user = new Slice();
  private final Slice page = new Slice();
  private final Slice id = new Slice();
  private final Selection because = new Selection();

  // For each place: the rank of the entry that earned it, and the book that is shown there.
  private final IntArrayList ranks = new IntArrayList();
  private final IntArrayList shown = new IntArrayList();

  private Query query = Query.EMPTY;
  private boolean offersOwn;
  private @Nullable Scorer scorer;

  Advice(Dictionary books, @Nullable RuleIndex rules, int readBooks) {
    ids = books.texts();
    this.rules = rules;
    this.readBooks = readBooks;
  }

  void start(Text user, Query query, boolean offersOwn, Scorer scorer) {
    this.offersOwn = offersOwn;
    this.user.set(user);
    this.query = query;
    this.scorer = scorer;
    ranks.clear();
    shown.clear();
  }

  void add(int rank, int book) {
    ranks.add(rank);
    shown.add(book);
  }

  @Override
  public Text user() {
    return user;
  }

  @Override
  public int size() {
    return shown.size();
  }

  @Override
  public Text book() {
    return query.had().length == 0 ? user : ids.get(query.had()[0], page);
  }

  @Override
  public Text book(int index) {
    return ids.get(shown.getInt(index), id);
  }

  /** The book that earned a place. Under rules, another may be shown there. */
  public int entry(int index) {
    return requireNonNull(scorer).code(ranks.getInt(index));
  }

  @Override
  public float score(int index) {
    return requireNonNull(scorer).score(ranks.getInt(index));
  }

  private boolean isFor(int index, Scorer.Reason reason) {
    return !isAgain(index) && requireNonNull(scorer).reason(ranks.getInt(index)) == reason;
  }

  @Override
  public boolean isAgain(int index) {
    return offersOwn && query.owns(entry(index));
  }

  @Override
  public boolean isPopular(int index) {
    return isFor(index, Scorer.Reason.POPULARITY);
  }

  @Override
  public boolean isFromCatalogue(int index) {
    return isFor(index, Scorer.Reason.CATALOGUE);
  }

  @Override
  public boolean isRelated(int index) {
    return isFor(index, Scorer.Reason.OTHER_BOOKS);
  }

  @Override
  public Text neighbour(int index) {
    return book(index);
  }

  @Override
  public int sharedReaders(int index) {
    return requireNonNull(scorer).sharedReaders(ranks.getInt(index));
  }

  @Override
  public TextList because(int index) {
    IntList givers =
        isAgain(index) ? IntList.of() : requireNonNull(scorer).givers(ranks.getInt(index));
    because.indexes.clear();
    for (int i = 0; i < givers.size(); i++) {
      because.indexes.add(ownEdition(givers.getInt(i)));
    }
    return because.of(ids);
  }

  private int ownEdition(int giver) {
    RuleIndex known = rules;
    return known == null || Arrays.binarySearch(query.editions(), giver) >= 0
        ? giver
        : Arrays.stream(query.editions())
            .filter(book -> known.scoredAs(book) == giver)
            .findFirst()
            .orElse(giver);
  }

  /** To a test, a book is its work. */
  int work(int index) {
    return workOf(shown.getInt(index));
  }

  /** The distinct works of some books, ascending. Unknown books stay, each a work of its own. */
  int[] works(int[] books) {
    return IntStream.concat(
            Arrays.stream(books).filter(book -> book < 0),
            Arrays.stream(books).filter(book -> book >= 0).map(this::workOf).sorted().distinct())
        .toArray();
  }

  int workOf(int book) {
    return rules == null ? book : rules.workOf(book);
  }

  Query query() {
    return query;
  }

  /** How many books have a reader. They have the lowest codes. */
  int readBooks() {
    return readBooks;
  }
}
