package dev.alsoread.transforms.rules;

import java.io.Serializable;
import java.util.List;

/**
 * One rule for lists. It takes what it needs from each row of the catalogue, and then judges books
 * by those values alone.
 *
 * @param <T> a row of the catalogue
 */
public interface Rule<T> extends Serializable {
  /** What the rule needs to know of a book. It may throw a {@code Refusal}. */
  List<String> valuesOf(T row);

  /** Starts judging. Each thread asks for a judge of its own. */
  Judge judge(BookValues books);
}
