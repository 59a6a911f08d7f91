package dev.alsoread.transforms.internal.recommend;

import dev.alsoread.transforms.internal.catalogue.Catalogue;
import dev.alsoread.transforms.internal.flow.BatchCoder;
import dev.alsoread.transforms.internal.flow.Sizing;
import dev.alsoread.transforms.internal.packed.Texts;
import dev.alsoread.transforms.internal.similar.Neighbours;
import dev.alsoread.transforms.steps.Intake;
import dev.alsoread.transforms.steps.Step;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;

/** A batch of scored links from a book to a neighbour, both as catalogue codes. */
public record Links(int[] books, int[] neighbours, float[] scores) implements Serializable {
  public static final Coder<Links> CODER = BatchCoder.of(Links.class);

  /** Links that no catalogue has coded yet: their numbers are indexes into {@code ids}. */
  public record Named(Texts ids, Links links) implements Serializable {
    public Links coded(Catalogue catalogue) {
      int[] codes = catalogue.codes().findAll(ids);
      return new Links(
          Arrays.stream(links.books).map(id -> codes[id]).toArray(),
          Arrays.stream(links.neighbours).map(id -> codes[id]).toArray(),
          links.scores);
    }
  }

  /** The step that packs ranked lists. */
  public static Step<Neighbours, Links> packing(Sizing sizing) {
    return Step.of(
        CODER,
        (sides, out) -> {
          Writer links = new Writer(sizing, out);
          return Intake.of(
              list -> {
                for (int i = 0; i < list.size(); i++) {
                  links.add(list.code(), list.neighbourCode(i), list.score(i));
                }
              },
              links::flush);
        });
  }

  /** The links at these places. */
  Links select(int[] places, int from, int to) {
    Links some = new Links(new int[to - from], new int[to - from], new float[to - from]);
    for (int i = 0; i < to - from; i++) {
      some.books[i] = books[places[from + i]];
      some.neighbours[i] = neighbours[places[from + i]];
      some.scores[i] = scores[places[from + i]];
    }
    return some;
  }

  /** Collects links and hands on a batch whenever one is full. */
  public static final class Writer {
    private final int batchSize;
    private final Consumer<Links> out;
    private final IntArrayList books = new IntArrayList();
    private final IntArrayList neighbours = new IntArrayList();
    private final FloatArrayList scores = new FloatArrayList();

    public Writer(Sizing sizing, Consumer<Links> out) {
      // Not shuffled, and the larger the batch, the fewer times a named one repeats an id.
      this.batchSize = 8 * sizing.batchInts();
      this.out = out;
    }

    public void add(int book, int neighbour, float score) {
      books.add(book);
      neighbours.add(neighbour);
      scores.add(score);
      if (books.size() >= batchSize) {
        flush();
      }
    }

    public void flush() {
      if (!books.isEmpty()) {
        out.accept(new Links(books.toIntArray(), neighbours.toIntArray(), scores.toFloatArray()));
      }
      books.clear();
      neighbours.clear();
      scores.clear();
    }
  }
}
