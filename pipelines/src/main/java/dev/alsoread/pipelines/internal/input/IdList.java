package dev.alsoread.pipelines.internal.input;

import dev.alsoread.pipelines.internal.formats.Layout;
import dev.alsoread.pipelines.internal.formats.Spaces;
import dev.alsoread.pipelines.internal.formats.TextFile;
import dev.alsoread.pipelines.internal.layout.TableFiles;
import dev.alsoread.pipelines.internal.layout.UsualNames;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.storage.Location;
import dev.alsoread.transforms.internal.packed.Dictionary;
import dev.alsoread.transforms.internal.packed.Slice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A file with an id on each line. It is read by the submitting process, and sent with the job. */
public record IdList(String option, String spec, List<Location> locations, Dictionary ids) {

  public static IdList read(String option, String spec, Layout layout) throws IOException {
    Location path = Location.of(option, spec);
    List<Location> locations = new ArrayList<>(List.of(path));
    Dictionary ids = new Dictionary();
    for (Location.Entry entry : TableFiles.find(option, spec, path)) {
      locations.add(entry.location());
      try {
        TextFile text = TextFile.of(entry, layout);
        TableFiles.refuseBinary(text, TableFiles.signature(text));
        text.readLines(
            text.after(0),
            (line, number) -> {
              String id = unquoted(Spaces.trim(line));
              if (!id.isEmpty() && !(number == 1 && UsualNames.isUsual(id))) {
                ids.add(Slice.of(id));
              }
            });
      } catch (IOException e) {
        throw TableFiles.unreadable(entry, layout, e);
      }
    }
    return new IdList(option, spec, locations, ids);
  }

  /** A spreadsheet saves one column as CSV, with quotes where it sees fit. */
  private static String unquoted(String line) {
    boolean isQuoted = line.length() > 1 && line.startsWith("\"") && line.endsWith("\"");
    return isQuoted
        ? Spaces.trim(line.substring(1, line.length() - 1).replace("\"\"", "\""))
        : line;
  }

  public String describe() {
    return "Reading " + spec + ": " + Words.count(ids.size(), "id") + " for --" + option + ".";
  }
}
