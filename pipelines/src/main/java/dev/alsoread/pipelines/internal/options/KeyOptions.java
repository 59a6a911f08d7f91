package dev.alsoread.pipelines.internal.options;

/** The options of cogroup, which join has too. */
public interface KeyOptions extends LookupOptions {
  @Means(
      "The input's key, by name or number from 1, with commas between the parts of a composite"
          + " key.")
  @Takes("COLUMNS")
  String key();

  @Means("Which spellings are one key. As numbers, 7, 007 and 7.0 are; an ISBN in any form is.")
  @Takes("text|number|isbn")
  default String keyIds() {
    return "text";
  }
}
