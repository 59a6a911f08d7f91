package dev.alsoread.transforms.internal.recommend;

import dev.alsoread.transforms.internal.catalogue.Catalogue;
import dev.alsoread.transforms.internal.flow.Side;
import dev.alsoread.transforms.internal.flow.Sizing;
import dev.alsoread.transforms.internal.shelves.ShelfBatch;
import dev.alsoread.transforms.steps.Step;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.KV;

/**
 * The steps by which groups of users ask shards of the neighbour lists for those of their own
 * books, so that no worker holds all lists or all users. When the lists are small there are few
 * groups, and this costs no more than a broadcast would.
 *
 * @param sizes adds up to the bytes of all that is sent about users
 */
public record Post(
    Side<Catalogue> catalogue, Side<Long> sizes, Offer offer, int signals, Sizing sizing)
    implements Serializable {

  private interface Sender<T> extends Serializable {
    void send(T element, Catalogue books, Groups groups, Consumer<KV<Integer, Mail>> out);
  }

  /** The step that counts towards {@code sizes}. */
  public static Step<ShelfBatch, Long> measuring() {
    return Step.summing(
        batch ->
            batch.users().byteSize()
                + (long) Integer.BYTES
                    * (batch.users().size() + batch.events().books().values().length));
  }

  /** Sends a log's shelves to their groups. */
  public Step<ShelfBatch, KV<Integer, Mail>> sendShelves(boolean getLists) {
    return sending(
        (batch, books, groups, out) -> {
          groups.send(batch, batch.shelves(), Role.SHELF, getLists, out);
          groups.send(batch, batch.uncounted(), Role.BARRED, getLists, out);
        });
  }

  public Step<ShelfBatch, KV<Integer, Mail>> sendRequests() {
    return sending((batch, books, groups, out) -> groups.request(batch, shardsFor(books), out));
  }

  public Step<ShelfBatch, KV<Integer, Mail>> sendExclusions() {
    return sending(
        (batch, books, groups, out) ->
            groups.send(batch, batch.events().books(), Role.BARRED, false, out));
  }

  public Step<ShelfBatch, KV<Integer, Mail>> sendTests() {
    return sending(
        (batch, books, groups, out) -> groups.send(batch, batch.shelves(), Role.TEST, true, out));
  }

  /** Sees to it that each chosen user gets a list, even one whom the log lacks. */
  public <T> Step<T, KV<Integer, Mail>> sendChosenUsers() {
    return sending((once, books, groups, out) -> groups.sendChosen(out));
  }

  public Step<Links, KV<Integer, Mail>> sendLinks(int signal) {
    return catalogue.step(
        Mail.CODER,
        (books, out) -> links -> Shard.send(signal, links, shardsFor(books), sizing, out));
  }

  public Step<KV<Integer, Iterable<Mail>>, KV<Integer, Mail>> answer() {
    return catalogue.step(
        Mail.CODER, (books, out) -> inbox -> new Shard(books, this).answer(inbox.getValue(), out));
  }

  public Step<KV<Integer, Iterable<Mail>>, Suggestions> suggest() {
    return catalogue.step(
        (books, out) -> {
          Suggestions suggestions = new Suggestions(books, offer);
          return inbox -> suggestions.emit(new Group(inbox.getValue(), books.size()), out);
        });
  }

  private <T> Step<T, KV<Integer, Mail>> sending(Sender<T> sender) {
    return Step.<T, KV<Integer, Mail>>of(
            Mail.CODER,
            (sides, out) -> {
              Catalogue books = catalogue.only(sides);
              int count = groupsFor(books, Side.sum(sizes, sides));
              Groups groups = new Groups(count, books, offer.users(), sizing);
              return element -> sender.send(element, books, groups, out);
            })
        .withSideInput(catalogue.view())
        .withSideInput(sizes.view());
  }

  /** A link takes up to 32 bytes while a shard ranks it, against a block's 4 to 8 for a reading. */
  private long linksThatFit() {
    return Math.max(1, sizing.blockSize() / 4);
  }

  private long listLength(Catalogue books) {
    return Math.max(1, (long) signals * Math.min(offer.neighbours(), books.size()));
  }

  int shardsFor(Catalogue books) {
    long links = books.size() * listLength(books);
    return sizing.pieces(Sizing.divideUp(2 * links, linksThatFit()), links / sizing.batchInts());
  }

  /** So many that a group's users fit in memory, and so do the lists of their books. */
  private int groupsFor(Catalogue books, long bytes) {
    long listsThatFit = Math.max(1, linksThatFit() / listLength(books));
    long forLists =
        books.size() <= listsThatFit ? 1 : Sizing.divideUp(bytes / Integer.BYTES, listsThatFit);
    return Math.max(sizing.bucketsFor(bytes), sizing.pieces(forLists, 1));
  }
}
