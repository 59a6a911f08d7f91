package dev.alsoread.transforms.internal.recommend;

import static java.util.Objects.requireNonNull;

import dev.alsoread.transforms.internal.editing.Stock;
import dev.alsoread.transforms.internal.flow.Sizing;
import dev.alsoread.transforms.internal.packed.Dictionary;
import dev.alsoread.transforms.internal.packed.IntLists;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.internal.packed.Texts;
import dev.alsoread.transforms.internal.shelves.ShelfBatch;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/**
 * Addresses users to groups. A group is a range of the users' hash, as a bucket of shelves is, so
 * it hears from few buckets. Which group a user is in depends on nothing but their id.
 *
 * @param chosen the only users to send, or null for all
 * @param stock what the rules know, if there are any
 */
record Groups(
    int count,
    Dictionary books,
    @Nullable Dictionary chosen,
    @Nullable Stock stock,
    Sizing sizing) {
  Groups with(Stock known) {
    return new Groups(count, books, chosen, known, sizing);
  }

  ShelfBatch asScored(ShelfBatch batch) {
    return stock == null ? batch : stock.asScored(batch);
  }

  /** For each group, its users among those that pass. */
  private IntLists members(Texts ids, IntPredicate passes) {
    IntArrayList groups = new IntArrayList();
    IntArrayList users = new IntArrayList();
    Slice id = new Slice();
    for (int user = 0; user < ids.size(); user++) {
      ids.get(user, id);
      if (passes.test(user) && (chosen == null || chosen.find(id) != Dictionary.ABSENT)) {
        groups.add(id.shareOf(count));
        users.add(user);
      }
    }
    return IntLists.group(groups, users, count);
  }

  /** Asks each shard for the lists that each group needs. */
  void request(ShelfBatch batch, int shards, Consumer<KV<Integer, Mail>> out) {
    int[] codes = books.findAll(batch.books());
    IntLists shelves = batch.shelves();
    IntLists members = members(batch.users(), user -> shelves.size(user) > 0);
    for (int group = 0; group < count; group++) {
      BitSet needed = new BitSet();
      for (int user : members.copy(group)) {
        for (int at = shelves.from(user); at < shelves.to(user); at++) {
          needed.set(shelves.values()[at]);
        }
      }
      int[] asked = needed.stream().map(book -> codes[book]).filter(code -> code >= 0).toArray();
      IntLists byShard = Shard.split(asked, shards);
      for (int shard = 0; shard < shards; shard++) {
        for (int from = byShard.from(shard); from < byShard.to(shard); from += sizing.batchInts()) {
          int to = Math.min(byShard.to(shard), from + sizing.batchInts());
          int[] some = Arrays.stream(byShard.values(), from, to).map(i -> asked[i]).toArray();
          out.accept(KV.of(shard, new Mail.Request(group, some)));
        }
      }
    }
  }

  /** Sends each user's list, of the batch's books, unless it is empty. */
  void send(
      ShelfBatch batch,
      IntLists lists,
      Role role,
      boolean getLists,
      Consumer<KV<Integer, Mail>> out) {
    if (lists.values().length > 0) {
      Dictionary known = stock != null && role.isOfStock() ? stock.codes() : books;
      int[] codes = role == Role.HISTORY ? null : known.findAll(batch.books());
      send(
          members(batch.users(), user -> lists.size(user) > 0),
          user -> batch.users().length(user) + Integer.BYTES * (lists.size(user) + 1),
          some ->
              new Mail.Users(
                  role, getLists, batch.users().select(some), coded(some, lists, codes, role)),
          out);
    }
  }

  void sendChosen(Consumer<KV<Integer, Mail>> out) {
    Texts ids = requireNonNull(chosen).texts();
    send(
        members(ids, user -> true),
        user -> ids.length(user) + Integer.BYTES,
        some -> new Mail.Users(Role.BARRED, true, ids.select(some), IntLists.empty(some.length)),
        out);
  }

  private void send(
      IntLists members,
      IntUnaryOperator bytesOf,
      Function<int[], Mail> mailOf,
      Consumer<KV<Integer, Mail>> out) {
    for (int group = 0; group < count; group++) {
      int[] users = members.copy(group);
      for (int from = 0, to = 0; from < users.length; from = to) {
        for (long bytes = 0; to < users.length && bytes < sizing.batchBytes(); to++) {
          bytes += bytesOf.applyAsInt(users[to]);
        }
        out.accept(KV.of(group, mailOf.apply(Arrays.copyOfRange(users, from, to))));
      }
    }
  }

  private static IntLists coded(int[] users, IntLists lists, int @Nullable [] codes, Role role) {
    IntLists.Builder coded = new IntLists.Builder();
    for (int user : users) {
      for (int at = lists.from(user); at < lists.to(user); at++) {
        int code = codes == null ? lists.values()[at] : codes[lists.values()[at]];
        if (code != Dictionary.ABSENT || role == Role.TEST) {
          coded.add(code);
        }
      }
      coded.endList();
    }
    return coded.build();
  }
}
