package dev.alsoread.transforms.views;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Objects;

/** Bytes on loan: an id in UTF-8, or a join's key or row. {@code toString} decodes them. */
public interface Text {
  /** The string in UTF-8. */
  static Text of(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return new Span(bytes, 0, bytes.length);
  }

  /** A range of the array, which is not copied. */
  static Text of(byte[] array, int from, int length) {
    return new Span(array, Objects.checkFromIndexSize(from, length, array.length), length);
  }

  /** The array that the bytes lie in. It must not be changed. */
  byte[] array();

  /** Where the bytes start in the array. */
  int from();

  /** How many bytes there are. */
  int length();
}
