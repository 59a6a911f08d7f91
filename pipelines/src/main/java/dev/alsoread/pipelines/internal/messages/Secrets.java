package dev.alsoread.pipelines.internal.messages;

import java.util.regex.Pattern;

/** Keeps the passwords in URLs out of what is printed or written. */
public final class Secrets {
  private static final Pattern IN_URL =
      Pattern.compile(
          String.join(
              "|",
              "(?i)(jdbc:\\S*?(?:password|pwd)=)\\S*[^\\s']",
              "(://[^\\s/:@]*+:)(?!\\d+[/;?])\\S*(?=@)",
              "(jdbc:oracle:\\w+:[^\\s/@]*+/)\\S*(?=@)"));

  private Secrets() {}

  /** The text with stars for a password among a JDBC URL's parameters, or before any URL's host. */
  public static String hide(String text) {
    return IN_URL.matcher(text).replaceAll("$1$2$3***");
  }
}
