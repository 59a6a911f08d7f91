package dev.alsoread.transforms.steps;

/** The data cannot be processed as asked. The message is written for the user and is complete. */
public final class Refusal extends RuntimeException {
  /** A refusal that names its cause and the fix. */
  public Refusal(String message) {
    super(message);
  }
}
