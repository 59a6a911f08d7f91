package dev.alsoread.pipelines.internal.formats;

import dev.alsoread.transforms.internal.packed.Slice;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** Lines of a user and then their books. Each book is handed on as a row of its own. */
public record ShelfLinesFile(TextFile text, Split body) implements TextTable {

  @Override
  public List<String> columns() {
    return List.of("c1", "c2");
  }

  @Override
  public boolean hasHeader() {
    return false;
  }

  @Override
  public String describe() {
    return "a shelf on each line, " + text.describe();
  }

  @Override
  public void read(Split split, BitSet needed, Fields.Handler handler) throws IOException {
    Pattern separator =
        Pattern.compile(text.layout().separator().map(Pattern::quote).orElse("[\t, ]+"));
    Fields fields = new Fields();
    text.readLines(
        split,
        (line, number) -> {
          fields.position = number;
          fields.raw = () -> line;
          List<String> ids = separator.splitAsStream(line.replaceFirst("^ +", "")).toList();
          List<String> books = ids.stream().skip(1).filter(id -> !id.isBlank()).toList();
          Slice user = Slice.of(ids.isEmpty() ? "" : ids.get(0));
          for (String book : books.isEmpty() ? List.of("") : books) {
            fields.cells.clear();
            fields.cells.add(user);
            fields.cells.add(Slice.of(book));
            handler.row(fields);
          }
        });
  }
}
