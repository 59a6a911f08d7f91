package dev.alsoread.pipelines.internal.messages;

/** The command was called wrongly. The message names the cause and the fix; the exit code is 2. */
public final class BadCall extends RuntimeException {
  public BadCall(String message) {
    super(message);
  }
}
