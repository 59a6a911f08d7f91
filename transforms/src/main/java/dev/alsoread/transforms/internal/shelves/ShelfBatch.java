package dev.alsoread.transforms.internal.shelves;

import dev.alsoread.transforms.internal.flow.BatchCoder;
import dev.alsoread.transforms.internal.packed.IntLists;
import dev.alsoread.transforms.internal.packed.Texts;
import java.io.Serializable;
import org.apache.beam.sdk.coders.Coder;

/**
 * All that is known of the users of one bucket. Users and books are numbered as they arrived, so
 * those numbers mean nothing outside this element.
 *
 * @param shelves each user's distinct counted books, as indexes into {@code books}, in no
 *     particular order; a shelf may be empty
 */
public record ShelfBatch(Texts users, Texts books, Events events, IntLists shelves)
    implements Serializable {
  public static final Coder<ShelfBatch> CODER = BatchCoder.of(ShelfBatch.class);

  static ShelfBatch of(Texts users, Texts books, Events events) {
    return new ShelfBatch(users, books, events, events.books(true, books.size()));
  }

  /** The books that are each user's own by a reading that is not counted. */
  public IntLists uncounted() {
    return events.books(false, books.size());
  }

  public ShelfBatch select(Events.Test test) {
    return of(users, books, events.select(test));
  }
}
