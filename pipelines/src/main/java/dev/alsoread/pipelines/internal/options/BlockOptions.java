package dev.alsoread.pipelines.internal.options;

import org.jspecify.annotations.Nullable;

/** For pipelines that fan shelves out to blocks of books. */
public interface BlockOptions extends LogOptions {
  @Means("Leave users with more books than this out of all counts.")
  @Takes(value = "N", min = 1)
  @Nullable Integer maxShelf();

  @Means(
      "The most readings in a worker's block, at up to 12 bytes each. Less needs less memory and"
          + " more time.")
  @Takes(value = "N", min = 1)
  default int blockSize() {
    return 67108864;
  }
}
