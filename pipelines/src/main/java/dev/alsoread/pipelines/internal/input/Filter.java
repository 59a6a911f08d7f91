package dev.alsoread.pipelines.internal.input;

import dev.alsoread.pipelines.internal.values.Condition;
import dev.alsoread.pipelines.internal.values.Nulls;
import java.io.Serializable;
import java.util.List;

/** The tests of {@code --where}, and the words that they take for a missing value. */
public record Filter(List<Condition> conditions, Nulls nulls) implements Serializable {
  public static final Filter NONE = new Filter(List.of(), Nulls.USUAL);

  public List<String> columns() {
    return conditions.stream().map(Condition::column).toList();
  }
}
