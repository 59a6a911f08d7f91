package dev.alsoread.pipelines.internal.options;

/** For pipelines that fan shelves out to blocks of books. */
public interface BlockOptions extends LogOptions {

  @Means(
      "The most readings in a worker's block, at up to 12 bytes each. Less needs less memory and"
          + " more time.")
  @Takes(value = "N", min = 1)
  default int blockSize() {
    return 67108864;
  }
}
