package dev.alsoread.transforms;

import dev.alsoread.transforms.internal.engine.shelves.Basket;
import dev.alsoread.transforms.internal.engine.shelves.ShelfBatch;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The books that a user took together: in one {@linkplain Readings.Builder#in order}, or where
 * readings have none, at one moment.
 *
 * @param user the user's id; empty for a guest
 * @param time the earliest of its readings' times, if all have one
 * @param books its distinct books, by id
 */
public record Order(String user, @Nullable Double time, List<String> books)
    implements Serializable {
  /** Copies the list. */
  public Order {
    books = List.copyOf(books);
  }

  static void emit(ShelfBatch batch, Consumer<Order> out) {
    for (int user = 0; user < batch.users().size(); user++) {
      for (Basket basket : Basket.of(batch.events(), user, (any, event) -> true)) {
        out.accept(
            new Order(
                batch.isGuest(user) ? "" : batch.users().string(user),
                Double.isNaN(basket.time()) ? null : basket.time(),
                batch.books().select(basket.books()).strings().stream().sorted().toList()));
      }
    }
  }
}
