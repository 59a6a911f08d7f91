package dev.alsoread.transforms.views;

import java.util.List;
import java.util.stream.IntStream;

/** A list of ids. */
public interface TextList {
  /** How many ids there are. */
  int size();

  /** One id, valid until the next call. */
  Text get(int index);

  /** A copy of the ids. */
  default List<String> strings() {
    return IntStream.range(0, size()).mapToObj(index -> get(index).toString()).toList();
  }
}
