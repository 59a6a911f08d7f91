package dev.alsoread.transforms;

import dev.alsoread.transforms.internal.blocks.Block;
import dev.alsoread.transforms.internal.blocks.BlockPlan;
import dev.alsoread.transforms.internal.blocks.Blocks;
import dev.alsoread.transforms.internal.blocks.ReaderRow;
import dev.alsoread.transforms.internal.catalogue.Catalogue;
import dev.alsoread.transforms.internal.flow.Sizing;
import dev.alsoread.transforms.internal.flow.Steps;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.ReaderView;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.POutput;

/** For every book, the shelves of its readers, packed: the result of {@link FanOutByBook}. */
public final class ShelvesByBook extends Packed {
  private final Sizing sizing;
  private final Shelves shelves;
  private final Books books;

  ShelvesByBook(Shelves shelves, Books books, Sizing sizing) {
    super(List.of(books.catalogue(), shelves.batches()));
    this.sizing = sizing;
    this.shelves = shelves;
    this.books = books;
  }

  /** The transform that gives {@code step} a view of each reading: a book and a reader's shelf. */
  public static <O> PTransform<ShelvesByBook, PCollection<O>> via(Step<ReaderView, O> step) {
    return new Composite<>(
        "EachReader",
        List.of(),
        byBook -> {
          Blocks blocks = byBook.blocks();
          Step<Block, O> rows = ReaderRow.each(blocks.plan()).andThen(step);
          return Steps.flatten(
              "AllReaders",
              List.of(
                  blocks.eachBlock("Readers", rows), blocks.eachSlice("BestSellerReaders", rows)));
        });
  }

  /** Applies a transform such as {@link CoReaders} or {@link SimilarBooks}. */
  public <O extends POutput> O apply(PTransform<? super ShelvesByBook, O> transform) {
    return Pipeline.applyTransform(this, transform);
  }

  /** Applies a transform under a name, which tells two uses of it apart. */
  public <O extends POutput> O apply(String name, PTransform<? super ShelvesByBook, O> transform) {
    return Pipeline.applyTransform(name, this, transform);
  }

  /**
   * One element for each reading: the book, and the whole shelf of its reader. The size is the sum
   * of the squares of the shelves' sizes, which the packed form avoids.
   */
  public PCollection<KV<String, Shelf>> asPCollection() {
    Step<ReaderView, KV<String, Shelf>> unpack =
        Step.mapping(
            KvCoder.of(StringUtf8Coder.of(), ResultCoder.of(Shelf.class)),
            reader -> KV.of(reader.book().toString(), Shelf.of(reader)));
    return once("Readers", name -> apply(name, via(unpack)));
  }

  /** The books, as they were counted for the fan-out. */
  public Books books() {
    return books;
  }

  /**
   * The same books, out of the plan, so that they are not handed out while it is. See {@link Side}.
   */
  Books plannedBooks() {
    return once(
        "PlannedBooks",
        name ->
            new Books(
                blocks().plans().apply(name, Step.mapping(Catalogue.CODER, BlockPlan::catalogue)),
                books.maxShelf()));
  }

  Blocks blocks() {
    return once(
        "Blocks", name -> Blocks.of(name, shelves.batches(), books.catalogue(), sizing, false));
  }

  /** Blocks with so few best-sellers that a worker can hold all their rows. */
  Blocks blocksForHeldRows() {
    return once(
        "HeldBlocks", name -> Blocks.of(name, shelves.batches(), books.catalogue(), sizing, true));
  }

  Shelves shelves() {
    return shelves;
  }
}
