package dev.alsoread.transforms.internal.recommend;

import dev.alsoread.transforms.internal.model.Ranker;
import dev.alsoread.transforms.internal.model.Voters;
import dev.alsoread.transforms.internal.model.WholeModel;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** One user's suggestions by a model. */
public final class ModelList extends ScoredList {
  private final Ranker ranker;
  private Voters voters = Voters.unpack(new int[0]);

  public ModelList(WholeModel model) {
    super(model.books().codes(), model.books().readBooks());
    ranker = new Ranker(model);
  }

  @Override
  void read(Function<Role, int[]> books) {
    voters = Voters.unpack(books.apply(Role.HISTORY));
    shelf = voters.own();
  }

  @Override
  public int rank(int wanted, IntPredicate passes) {
    ranker.rank(voters, wanted, book -> !barred.get(book) && passes.test(book));
    return size();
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
  IntList givers(int index) {
    return ranker.givers(index);
  }

  @Override
  public boolean isNewUser() {
    return voters.books().length == 0;
  }
}
