package dev.alsoread.pipelines.internal.domain.lookups;

import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.places.staging.Ledger;
import dev.alsoread.pipelines.internal.tables.ResultRow;
import dev.alsoread.pipelines.internal.tables.read.InputRow;
import dev.alsoread.transforms.internal.engine.packed.Bytes;
import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.internal.engine.packed.Selection;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.packed.Texts;
import dev.alsoread.transforms.steps.Refusal;
import dev.alsoread.transforms.views.Text;
import dev.alsoread.transforms.views.TextList;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each book's values from {@code --lookup}, in a worker's memory beside the catalogue. */
public final class Titles {
  private final Dictionary books;
  private final List<Texts> columns;
  private final List<Selection> lists;
  private final Slice view = new Slice();

  /** Some books with their values as fields, and the tally of the matches that found them. */
  record Batch(byte[] pairs, Ledger tally) implements Serializable {}

  /** The titles of a whole lookup that one process has read. */
  public record All(int columns, Batch batch) implements Serializable {
    /** Takes {@code count} columns of each row, from the {@code first} on. */
    static All of(int count, int first, Consumer<Consumer<InputRow>> lookup) {
      Dictionary seen = new Dictionary();
      Bytes pairs = new Bytes();
      Bytes values = new Bytes();
      lookup.accept(
          row -> {
            if (seen.size() > seen.add(row.id(0)) && count > 0) {
              throw repeated(row.id(0));
            }
            values.clear();
            for (int column = first; column < first + count; column++) {
              values.writeField(row.cell(column, new Slice()));
            }
            pairs.writeField(row.id(0));
            pairs.writeField(values.view(new Slice()));
          });
      return new All(count, new Batch(pairs.toArray(), Ledger.of()));
    }

    public Titles open() {
      return new Titles(columns, List.of(batch));
    }
  }

  static Refusal repeated(Text key) {
    return new Refusal(
        "The key "
            + Words.quote(key)
            + " is in more than one row of --lookup, so that book has no one title. Remove the"
            + " repeats, or check --lookupKey.");
  }

  private Titles(Dictionary books, List<Texts> columns) {
    this.books = books;
    this.columns = columns;
    lists = columns.stream().map(column -> new Selection().of(column)).toList();
  }

  /** The same titles, with views of their own. */
  public Titles forThread() {
    return new Titles(books, columns);
  }

  Titles(int columnCount, Iterable<Batch> batches) {
    // Entry 0 of each column is the empty title of a book that the lookup lacks.
    this(
        new Dictionary(), Stream.generate(() -> Texts.of(List.of(""))).limit(columnCount).toList());
    for (Batch batch : batches) {
      for (Pairs.Cursor pair = new Pairs(batch.pairs).cursor(); pair.next(); ) {
        int known = books.size();
        if (books.add(pair.key) == known) { // Rows with no key are all one.
          columns.forEach(column -> column.add(pair.value.takeField(new Slice())));
        }
      }
    }
  }

  public int size() {
    return books.size();
  }

  public boolean has(Text book) {
    return entryOf(book) > 0;
  }

  private int entryOf(Text book) {
    return books.find(view.set(book)) + 1;
  }

  /** A book's value in one column, or null if the lookup lacks the book. */
  public @Nullable String value(String book, int column) {
    int entry = entryOf(Text.of(book));
    return entry == 0 ? null : columns.get(column).string(entry);
  }

  /** Adds a book's values to the row. */
  public void add(Text book, ResultRow row) {
    int entry = columns.isEmpty() ? 0 : entryOf(book);
    for (int column = 0; column < columns.size(); column++) {
      if (entry == 0) {
        row.missing();
      } else {
        row.text(columns.get(column).get(entry, view));
      }
    }
  }

  /** Adds, for each column, the list of some books' values. */
  public void addLists(TextList some, ResultRow row) {
    for (int column = 0; column < columns.size(); column++) {
      Selection values = lists.get(column);
      values.indexes.clear();
      for (int i = 0; i < some.size(); i++) {
        values.indexes.add(entryOf(some.get(i)));
      }
      row.list(values);
    }
  }
}
