package dev.alsoread.pipelines.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.messages.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** The file of {@code --config}. */
final class Config {
  private static final Pattern LINE = Pattern.compile("(?:--)?(\\w+)\\s*(?:=\\s*(.*))?");
  private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");
  private static final int MAX_BYTES = 1 << 20;

  private Config() {}

  /** Each option's values, null for a bare switch. */
  static Map<String, List<@Nullable String>> read(String file) {
    Map<String, List<@Nullable String>> options = new LinkedHashMap<>();
    List<String> lines = text(file).lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).isEmpty() || lines.get(i).startsWith("#")) {
        continue;
      }
      Matcher parts = LINE.matcher(lines.get(i));
      String value = parts.matches() ? parts.group(2) : null;
      Matcher quoted = QUOTED.matcher(requireNonNullElse(value, ""));
      // What a shell would part from the value is no part of it.
      if (!parts.matches()
          || (value != null && !quoted.matches() && value.matches(".*\\s(--\\w+.*|#\\s.*|\\\\)"))) {
        throw new BadCall(
            "--config: line "
                + (i + 1)
                + " of "
                + file
                + " is not one option: "
                + Words.quote(lines.get(i))
                + ". Write --name=value alone on its line.");
      }
      options
          .computeIfAbsent(parts.group(1), unused -> new ArrayList<>())
          .add(quoted.matches() ? requireNonNullElse(quoted.group(1), quoted.group(2)) : value);
    }
    if (options.containsKey("config")) {
      throw new BadCall(
          "--config: " + file + " names another --config. Put all options in one file.");
    }
    return options;
  }

  private static String text(String file) {
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(Files.newInputStream(Path.of(file)))
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      Charset charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : UTF_8;
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new BadCall("--config=" + file + " is over 1 MB, so it is no file of options.");
      }
      return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new BadCall("--config=" + file + " is not UTF-8 text. Save it so.");
    } catch (IOException | InvalidPathException e) {
      throw new BadCall(
          "--config=" + file + " cannot be read. Give a file of options on this machine.");
    }
  }
}
