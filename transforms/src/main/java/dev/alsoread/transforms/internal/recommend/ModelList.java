package dev.alsoread.transforms.internal.recommend;

import dev.alsoread.transforms.internal.model.Ranker;
import dev.alsoread.transforms.internal.model.Voters;
import dev.alsoread.transforms.internal.model.WholeModel;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.views.TextList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;

/** One user's suggestions by a model. */
public final class ModelList extends UserList {
  private final Ranker ranker;
  private final BitSet barred = new BitSet();
  private boolean isNew;

  public ModelList(WholeModel model) {
    super(model.books().codes().texts(), model.books().readBooks());
    ranker = new Ranker(model);
  }

  /** Moves the view to a user, whose {@code history} is as {@link Voters#pack} gives it. */
  public void rank(Slice user, int[] history, int[] excluded, int top, IntPredicate mayOffer) {
    name.set(user);
    Voters voters = Voters.unpack(history);
    isNew = voters.books().length == 0;
    shelf = voters.own();
    Arrays.stream(shelf).forEach(barred::set);
    Arrays.stream(excluded).forEach(barred::set);
    ranker.rank(voters, top, book -> !barred.get(book) && mayOffer.test(book));
    barred.clear();
  }

  @Override
  public int size() {
    return ranker.size();
  }

  @Override
  public int code(int index) {
    return ranker.code(index);
  }

  @Override
  public float score(int index) {
    return ranker.score(index);
  }

  @Override
  public boolean isPopular(int index) {
    return ranker.isPopular(index);
  }

  @Override
  public boolean isFromCatalogue(int index) {
    return ranker.isFromCatalogue(index);
  }

  @Override
  public TextList because(int index) {
    return ranker.because(index);
  }

  @Override
  public boolean isNewUser() {
    return isNew;
  }
}
