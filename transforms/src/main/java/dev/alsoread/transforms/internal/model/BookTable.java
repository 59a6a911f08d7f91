package dev.alsoread.transforms.internal.model;

import dev.alsoread.transforms.internal.flow.BatchCoder;
import dev.alsoread.transforms.internal.packed.Dictionary;
import dev.alsoread.transforms.internal.packed.IdOrder;
import java.io.Serializable;
import org.apache.beam.sdk.coders.Coder;

/**
 * A model's books. Those that have been read come first, from the most read; then those that are
 * only described.
 *
 * @param traits the level of each book's each trait
 * @param popular the books to offer a user of whom nothing is known, best first
 */
public record BookTable(
    Design design,
    Dictionary codes,
    int readBooks,
    byte[] traits,
    int[] popular,
    int[] byId,
    int[] idPlaces)
    implements Serializable {
  public static final Coder<BookTable> CODER = BatchCoder.of(BookTable.class);

  public static BookTable of(
      Design design, Dictionary codes, int readBooks, byte[] traits, int[] popular) {
    int[] byId = IdOrder.sort(codes.texts());
    return new BookTable(design, codes, readBooks, traits, popular, byId, IdOrder.places(byId));
  }

  public int size() {
    return codes.size();
  }

  /** How much a book of a shelf counts in one of the {@linkplain Design#weighings weighings}. */
  float weight(Voters shelf, int voter, int way) {
    int firstKind = design.weighings() - design.kinds().size();
    if (way >= firstKind) {
      return shelf.marks()[voter] >>> (way - firstKind) & 1;
    }
    return switch (way) {
      case 0 -> 1;
      case 1 ->
          (float)
              (1
                  / Math.sqrt(
                      Math.max(
                          1,
                          Levels.readers(traits[shelf.books()[voter] * design.traits()] & 0xFF))));
      default -> Design.FADES[way - 2][shelf.books().length - 1 - voter];
    };
  }
}
