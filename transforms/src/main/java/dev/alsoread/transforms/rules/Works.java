package dev.alsoread.transforms.rules;

import dev.alsoread.transforms.internal.packed.Spelling;
import java.util.List;
import org.apache.beam.sdk.transforms.SerializableFunction;

/**
 * Makes books editions of one work if their values agree, in spite of case, accents and
 * punctuation, and are not all empty.
 *
 * <p>Whoever has one edition is offered no other. A list shows the most-read edition that may be
 * offered, and every edition gets its work's list. To count readers by work too, apply {@code
 * CountByWork} to the shelves.
 *
 * @param <T> a row of the catalogue
 */
public final class Works<T> implements Rule<T> {
  private final SerializableFunction<T, List<String>> values;

  private Works(SerializableFunction<T, List<String>> values) {
    this.values = values;
  }

  /** Works by values such as a title and an author. */
  public static <T> Works<T> by(SerializableFunction<T, List<String>> values) {
    return new Works<>(values);
  }

  @Override
  public List<String> valuesOf(T row) {
    List<String> keys = values.apply(row).stream().map(Spelling::key).toList();
    return keys.stream().allMatch(String::isEmpty) ? List.of() : List.of(String.join("\n", keys));
  }

  /** Every list is of works, each of one edition without this rule, so there is nothing to add. */
  @Override
  public Judge judge(BookValues books) {
    return new Judge() {};
  }
}
