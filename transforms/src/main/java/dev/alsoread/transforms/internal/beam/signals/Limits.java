package dev.alsoread.transforms.internal.beam.signals;

import dev.alsoread.transforms.internal.engine.model.BookTable;
import dev.alsoread.transforms.internal.engine.model.Links;
import dev.alsoread.transforms.internal.engine.model.Shard;
import dev.alsoread.transforms.internal.engine.packed.Sizing;
import dev.alsoread.transforms.storage.Folder;
import dev.alsoread.transforms.views.ListKind;
import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How long a signal's lists are, how many readers a pair or a popular book must have, which kinds
 * of list they are for, and where large shards go.
 */
public record Limits(
    int neighbours, int minShared, Set<ListKind> lists, Sizing sizing, @Nullable Folder folder)
    implements Serializable {
  /** Pages and carts say how many readers or orders an entry shares. */
  boolean countsShared() {
    return lists.contains(ListKind.PAGES) || lists.contains(ListKind.CARTS);
  }

  int shardsFor(BookTable books) {
    return Shard.countFor(books.size(), (long) Links.BYTES * Math.min(neighbours, books.size()));
  }
}
