package dev.alsoread.pipelines.internal.values;

import dev.alsoread.transforms.internal.packed.Slice;
import java.io.Serializable;
import java.util.List;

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

  /** One id of several parts. Slashes part them, and are escaped in all but the last. */
  public static Slice join(Slice first, List<String> others) {
    String id = "";
    String part = first.toString();
    for (String next : others) {
      id += part.replace("\\", "\\\\").replace("/", "\\/") + "/";
      part = next;
    }
    return Slice.of(id + part);
  }
}
