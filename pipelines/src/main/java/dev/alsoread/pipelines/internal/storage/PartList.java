package dev.alsoread.pipelines.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.alsoread.transforms.Model;
import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The {@code _SUCCESS} file of a folder of parts: JSON with the format's version and their names.
 */
public final class PartList {
  public static final String NAME = "_SUCCESS";

  private static final int VERSION = 1;
  private static final Pattern PART =
      Pattern.compile("([^/]+=[^/]*/)?part-\\d{5,}-alsoread-[0-9a-f]{8}\\.[a-z]+");

  private PartList() {}

  /**
   * Names mark a part as alsoread's, so that even a killed commit's parts can be told from others.
   */
  public static String partName(int number, int run, String ending) {
    return String.format(Locale.ROOT, "part-%05d-alsoread-%08x.%s", number, run, ending);
  }

  public static boolean isPart(String relativePath) {
    return PART.matcher(relativePath).matches() || relativePath.equals(Model.FILE);
  }

  public static void write(Location file, List<String> parts) throws IOException {
    try (OutputStream out = file.write()) {
      ObjectMapper json = new ObjectMapper();
      out.write(
          json.writerWithDefaultPrettyPrinter()
              .writeValueAsBytes(new TreeMap<>(Map.of("alsoread", VERSION, "parts", parts))));
      out.write('\n');
    }
  }

  /** Whether alsoread wrote the folder's list; Hadoop and Spark leave an empty one. */
  public static boolean isOwn(Location folder) throws IOException {
    try (InputStream in = folder.child(NAME).read()) {
      return new String(in.readNBytes(64), UTF_8).contains("\"alsoread\"");
    }
  }

  /** Refuses a folder of alsoread's parts that is not one whole result. */
  public static void checkWhole(Location folder, List<String> names) throws IOException {
    Set<String> present = names.stream().filter(PartList::isPart).collect(toSet());
    if (present.isEmpty()) {
      return;
    }
    Set<String> listed = new HashSet<>();
    if (folder.child(NAME).asFile().isPresent()) {
      try (InputStream in = folder.child(NAME).read()) {
        new ObjectMapper().readTree(in).path("parts").forEach(part -> listed.add(part.asText()));
      }
    } else if (folder.name().contains("=")) {
      return; // One partition of a result, whose list is in the folder above.
    }
    if (!listed.equals(present)) {
      throw new Refusal(
          folder
              + " is not one whole result: its parts are not those that its "
              + NAME
              + " lists. Wait for the run that writes it, or run that again. To read the parts as"
              + " they are, give a pattern such as '"
              + folder.child("part-*")
              + "'.");
    }
  }
}
