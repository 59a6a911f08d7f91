package dev.alsoread.transforms.internal.engine.advise;

import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.rules.RuleFilter;
import it.unimi.dsi.fastutil.ints.IntList;
import org.jspecify.annotations.Nullable;

/** Ranks books for one query after another. An entry is named by its rank, from 0. */
interface Scorer extends RuleFilter.Entries {

  /** If it is to rank {@code among} some books, it must leave none out. */
  void start(Query query, int @Nullable [] among);

  float score(int rank);

  Reason reason(int rank);

  /** How many readers an entry shares with a page's book, if that is known. */
  default int sharedReaders(int rank) {
    return 0;
  }

  /** The books of the query that gave an entry most, largest share first. */
  IntList givers(int rank);

  /** What an entry owes its place to. */
  enum Reason {
    READERS(Design.Tie.READERS),
    ORDERS(Design.Tie.ORDERS),
    CATALOGUE(Design.Tie.CATALOGUE),
    OTHER_BOOKS(Design.Tie.INDIRECT),
    POPULARITY(Design.Tie.INDIRECT);

    /** The tie by which a book of the query may be named for it. An indirect one names none. */
    final Design.Tie tie;

    Reason(Design.Tie tie) {
      this.tie = tie;
    }
  }
}
