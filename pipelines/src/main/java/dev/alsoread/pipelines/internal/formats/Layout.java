package dev.alsoread.pipelines.internal.formats;

import dev.alsoread.pipelines.internal.messages.BadCall;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about a file's layout; null leaves a choice to the file.
 *
 * @param prefix what the options' names start with, for messages: "" or "lookup"
 */
public record Layout(
    String prefix,
    @Nullable String delimiter,
    @Nullable Boolean header,
    int skipLines,
    String encoding,
    boolean quoting,
    boolean allowRaggedRows,
    boolean shelfPerLine)
    implements Serializable {

  public static final Layout DEFAULT = new Layout("", null, null, 0, "UTF-8", true, false, false);

  /** The option that sets something for this file: "--encoding" or "--lookupEncoding". */
  public String option(String name) {
    return "--" + (prefix.isEmpty() ? name : prefix + StringUtils.capitalize(name));
  }

  Charset charset() {
    try {
      return Charset.forName(encoding);
    } catch (IllegalArgumentException e) {
      throw new BadCall(
          option("encoding")
              + "="
              + encoding
              + " is not a known encoding. Try UTF-8, windows-1252, ISO-8859-1, GBK or UTF-16LE.");
    }
  }

  /** The separator itself, for a value such as "tab" or "\t". */
  public Optional<String> separator() {
    if (delimiter != null && (delimiter.isEmpty() || delimiter.matches("(?s).*[\"\r\n].*"))) {
      throw new BadCall(
          option("delimiter") + " must not be empty, or hold a quote or a line break.");
    }
    return Optional.ofNullable(delimiter)
        .map(
            name ->
                switch (name) {
                  case "tab", "\\t" -> "\t";
                  case "space", "spaces" -> " ";
                  case "comma" -> ",";
                  case "semicolon" -> ";";
                  case "pipe" -> "|";
                  default -> name;
                });
  }
}
