package dev.alsoread.transforms.views;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The {@link Text} that a caller makes. */
record Span(byte[] array, int from, int length) implements Text {
  @Override
  public String toString() {
    return new String(array, from, length, UTF_8);
  }
}
