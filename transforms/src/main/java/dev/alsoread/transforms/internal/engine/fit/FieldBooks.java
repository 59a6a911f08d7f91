package dev.alsoread.transforms.internal.engine.fit;

import dev.alsoread.transforms.internal.engine.count.Catalogue;
import dev.alsoread.transforms.internal.engine.count.Formula;
import dev.alsoread.transforms.internal.engine.count.Rp3Beta;
import dev.alsoread.transforms.internal.engine.count.Weighing;
import dev.alsoread.transforms.internal.engine.packed.Bytes;
import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.IdOrder;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.internal.engine.packed.Sizing;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.packed.Texts;
import dev.alsoread.transforms.internal.engine.shelves.ReadingWriter;
import dev.alsoread.transforms.internal.engine.shelves.ShelfBatch;
import dev.alsoread.transforms.internal.engine.shelves.Shelver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The catalogue with a book of its own for each field of each book, so that one count of shared
 * words relates books by every field apart. Such a book's id, like a word's, starts with the
 * field's name and a mark.
 *
 * @param fields the fields' names, ascending
 * @param fieldOf for each such book, its field's place among them
 * @param books for each, the id of the book that it is of
 */
public record FieldBooks(List<String> fields, int[] fieldOf, Texts books) {
  /** The mark of a whole value, such as an author. */
  public static final char VALUE = 0;

  /** The mark of one word of a text, such as a title. */
  public static final char WORD = 1;

  public static FieldBooks of(Catalogue catalogue) {
    Dictionary names = new Dictionary();
    int[] nameOf = new int[catalogue.size()];
    Texts books = new Texts();
    Slice id = new Slice();
    for (int book = 0; book < nameOf.length; book++) {
      int mark = markOf(catalogue.ids().get(book, id));
      nameOf[book] = names.add(id.truncate(mark));
      books.add(catalogue.ids().get(book, id).skip(mark + 1));
    }
    int[] order = IdOrder.sort(names.texts());
    int[] places = IdOrder.places(order);
    return new FieldBooks(
        names.texts().select(order).strings(),
        Arrays.stream(nameOf).map(name -> places[name]).toArray(),
        books);
  }

  private static int markOf(Slice id) {
    int at = 0;
    while (id.at(at) != VALUE && id.at(at) != WORD) {
      at++;
    }
    return at;
  }

  /** The words of a batch, as readers of such books. */
  public static ShelfBatch part(ShelfBatch words) {
    List<Pairs> readings = new ArrayList<>();
    ReadingWriter writer = new ReadingWriter(Sizing.DEFAULT.batchBytes(), readings::add);
    Bytes book = new Bytes();
    for (int reader = 0; reader < words.users().size(); reader++) {
      Slice word = words.users().get(reader, new Slice());
      for (int read : words.shelves().copy(reader)) {
        book.clear();
        book.write(word.array(), word.from(), markOf(word) + 1);
        book.write(words.books().get(read, new Slice()));
        writer.add(word, book.view(new Slice()));
      }
    }
    writer.flush();
    return Shelver.shelve(readings);
  }

  /**
   * The chance of going from a book to one of its words, and on to another book. One word of a text
   * is no tie.
   */
  public record Walk() implements Formula {
    private static final Formula WALK = new Rp3Beta(1, 0.3);

    @Override
    public List<Weighing> weighing() {
      return WALK.weighing();
    }

    @Override
    public Scorer scorer(Catalogue catalogue) {
      Scorer walk = WALK.scorer(catalogue);
      BitSet isText = new BitSet();
      Slice id = new Slice();
      IntStream.range(0, catalogue.size())
          .filter(book -> catalogue.ids().get(book, id).at(markOf(id)) == WORD)
          .forEach(isText::set);
      return new Scorer() {
        @Override
        public void start(int readers) {
          walk.start(readers);
        }

        @Override
        public double score(int shared, long weight, int other, float floor) {
          return shared < 2 && isText.get(other) ? 0 : walk.score(shared, weight, other, floor);
        }
      };
    }
  }
}
