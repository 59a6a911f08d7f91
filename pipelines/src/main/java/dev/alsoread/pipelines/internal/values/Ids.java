package dev.alsoread.pipelines.internal.values;

import java.io.Serializable;

/**
 * How the ids of one kind are read, in every file of a run.
 *
 * @param noun "user", "book" or "key"
 */
public record Ids(String noun, IdForm form, Nulls nulls) implements Serializable {
  public static final int MAX_BYTES = 4096;

  /** The option that sets the form. */
  public String option() {
    return "--" + noun + "Ids";
  }
}
