package dev.alsoread.transforms.internal.engine.model;

import dev.alsoread.transforms.internal.engine.count.Catalogue;
import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.IdOrder;
import dev.alsoread.transforms.internal.engine.shelves.KindRoles;
import java.io.Serializable;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A model's books. Those that have been read come first, from the most read; then those that are
 * only described.
 *
 * @param traits for each book, the level of each figure that says how much it is read
 * @param popular the books to offer a user of whom nothing is known, best first
 * @param notes whatever the caller wants kept with the model
 */
public record BookTable(
    Design design,
    Dictionary codes,
    int readBooks,
    byte[] traits,
    int[] popular,
    SortedMap<String, String> notes,
    int[] byId,
    int[] idPlaces)
    implements Serializable {

  public static BookTable of(
      Design design,
      Dictionary codes,
      int readBooks,
      byte[] traits,
      int[] popular,
      SortedMap<String, String> notes) {
    int[] byId = IdOrder.sort(codes.texts());
    return new BookTable(
        design, codes, readBooks, traits, popular, notes, byId, IdOrder.places(byId));
  }

  /** The books of a model that is not fitted. */
  public static BookTable of(Catalogue books, List<String> signals, int[] popular) {
    return new BookTable(
        new Design(signals, List.of(), KindRoles.NONE, false, true, false),
        books.codes(),
        books.readBooks(),
        new byte[books.size()],
        popular,
        new TreeMap<>(),
        books.byId(),
        books.idPlaces());
  }

  public int size() {
    return codes.size();
  }

  /** About how many readers a book has. */
  public double readers(int book) {
    return Levels.readers(traits[book * design.traits()] & 0xFF);
  }

  /** How often a book's buyers have it in a later order, in thousandths; 0 if that is not known. */
  public float repeatRate(int book) {
    return design.hasRepeatRates()
        ? (float) Levels.readers(traits[(book + 1) * design.traits() - 1] & 0xFF)
        : 0;
  }

  /** The share of some later orders that had a book again, drawn towards a usual one. */
  public static double repeatRate(long repeats, long laterOrders) {
    return (repeats + 0.5) / (laterOrders + 5);
  }
}
