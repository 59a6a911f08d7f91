package dev.alsoread.transforms.views;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Which rows a join gives. */
public enum JoinKind {
  /** Every pair of a left and a right row with the same key. */
  INNER,
  /** The pairs, and the left rows that have none. */
  LEFT,
  /** The pairs, and the right rows that have none. */
  RIGHT,
  /** The pairs, and the rows of either side that have none. */
  FULL,
  /** The left rows whose key the right side has, each once. */
  SEMI,
  /** The left rows whose key the right side lacks. */
  ANTI;

  /** Whether rows have a right side at all. */
  public boolean makesPairs() {
    return this != SEMI && this != ANTI;
  }

  /** Emits the match's rows as (left, right); null stands for a missing side. */
  public void emit(MatchView match, BiConsumer<@Nullable Text, @Nullable Text> out) {
    if (!match.isMatched()) {
      if (this == LEFT || this == FULL || this == ANTI) {
        match.left().forEachOwned(left -> out.accept(left, null));
      }
      if (this == RIGHT || this == FULL) {
        match.right().forEachOwned(right -> out.accept(null, right));
      }
    } else if (makesPairs()) {
      match.left().forEach(left -> match.right().forEach(right -> out.accept(left, right)));
    } else if (this == SEMI) {
      match.left().forEachOwned(left -> out.accept(left, null));
    }
  }
}
