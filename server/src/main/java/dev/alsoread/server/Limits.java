package dev.alsoread.server;

import java.time.Duration;

/** How much a request may ask. The manual states each. */
final class Limits {
  static final int HEAD_BYTES = 8 << 10;
  static final int BODY_BYTES = 256 << 10;
  static final int TOP = 1_000;
  static final int IDS = 1_000;
  static final int TESTS = 10;
  static final int TEXT_LENGTH = 1_000;

  /** For a request's bytes to go on arriving. */
  static final Duration SILENCE = Duration.ofSeconds(10);

  /** For a worker. A list that comes later than this is of no use to a page. */
  static final Duration WAIT = Duration.ofMillis(500);

  static final int WAITING_REQUESTS = 1_024;

  /** For one list. */
  static final Duration WORK = Duration.ofSeconds(2);

  private Limits() {}
}
