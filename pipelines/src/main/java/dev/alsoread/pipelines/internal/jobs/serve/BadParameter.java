package dev.alsoread.pipelines.internal.jobs.serve;

/** A request's parameter is wrong. The message says what is allowed. */
public final class BadParameter extends RuntimeException {
  private final String parameter;

  public BadParameter(String parameter, String message) {
    super(message, null, false, false);
    this.parameter = parameter;
  }

  public String parameter() {
    return parameter;
  }
}
