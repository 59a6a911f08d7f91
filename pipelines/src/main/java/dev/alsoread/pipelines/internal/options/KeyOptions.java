package dev.alsoread.pipelines.internal.options;

/** The options of cogroup, which join has too. */
public interface KeyOptions extends LookupOptions {
  @Means(
      "The input's key, by name or number from 1, with commas between the parts of a composite"
          + " key.")
  @Takes("COLUMNS")
  String key();
}
