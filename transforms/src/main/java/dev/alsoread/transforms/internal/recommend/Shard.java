package dev.alsoread.transforms.internal.recommend;

import dev.alsoread.transforms.internal.catalogue.Catalogue;
import dev.alsoread.transforms.internal.flow.Sizing;
import dev.alsoread.transforms.internal.packed.IntLists;
import dev.alsoread.transforms.internal.packed.Top;
import dev.alsoread.transforms.steps.Refusal;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.KV;

/** The neighbour lists of the books whose code leaves one remainder, and the answers they give. */
final class Shard {
  private final Catalogue catalogue;
  private final Post post;
  private final int shards;

  // Of each link. A book's slot has one list for each signal.
  private final IntArrayList lists = new IntArrayList();
  private final IntArrayList neighbours = new IntArrayList();
  private final FloatArrayList scores = new FloatArrayList();

  Shard(Catalogue catalogue, Post post) {
    this.catalogue = catalogue;
    this.post = post;
    shards = post.shardsFor(catalogue);
  }

  /** For each shard, the places in {@code books} of those that belong to it. */
  static IntLists split(int[] books, int shards) {
    return IntLists.groupIndexes(
        IntArrayList.wrap(Arrays.stream(books).map(book -> book % shards).toArray()), shards);
  }

  static void send(
      int signal, Links links, int shards, Sizing sizing, Consumer<KV<Integer, Mail>> out) {
    IntLists byShard = split(links.books(), shards);
    int batchSize = Math.max(1, sizing.batchInts() / 3);
    for (int shard = 0; shard < shards; shard++) {
      for (int from = byShard.from(shard); from < byShard.to(shard); from += batchSize) {
        int to = Math.min(from + batchSize, byShard.to(shard));
        out.accept(KV.of(shard, new Mail.Scored(signal, links.select(byShard.values(), from, to))));
      }
    }
  }

  void answer(Iterable<Mail> inbox, Consumer<KV<Integer, Mail>> out) {
    Map<Integer, IntArrayList> asked = new HashMap<>();
    for (Mail mail : inbox) {
      if (mail instanceof Mail.Scored scored) {
        for (int book : scored.links().books()) {
          lists.add(book / shards * post.signals() + scored.signal());
        }
        neighbours.addElements(neighbours.size(), scored.links().neighbours());
        scores.addElements(scores.size(), scored.links().scores());
      } else if (mail instanceof Mail.Request request) {
        asked
            .computeIfAbsent(request.group(), group -> new IntArrayList())
            .addElements(0, request.books());
      }
    }
    DoubleArrayList shares = new DoubleArrayList();
    IntLists best =
        cut(IntLists.groupIndexes(lists, (catalogue.size() / shards + 1) * post.signals()), shares);
    asked.forEach((group, books) -> reply(group, books, best, shares, out));
  }

  /**
   * Keeps the best neighbours of each list, and gives each its share of their summed scores. A
   * book's lists are then one, in which a neighbour has the sum of its shares.
   */
  private IntLists cut(IntLists links, DoubleArrayList shares) {
    IntLists.Builder best = new IntLists.Builder();
    Top top = new Top();
    int[] lastList = new int[catalogue.size()];
    int[] lastPlace = new int[catalogue.size()]; // From 1.
    for (int list = 0, earlier = 0; list < links.count(); list++) {
      int size = rank(links, list, top, lastList);
      double total = 0;
      for (int rank = 0; rank < size; rank++) {
        total += Top.floatScore(top.get(rank));
      }
      for (int rank = 0; rank < size; rank++) {
        int neighbour = catalogue.byId()[Top.idPlace(top.get(rank))];
        if (lastPlace[neighbour] <= earlier) {
          best.add(neighbour);
          shares.add(0);
          lastPlace[neighbour] = shares.size();
        }
        shares.elements()[lastPlace[neighbour] - 1] += Top.floatScore(top.get(rank)) / total;
      }
      if ((list + 1) % post.signals() == 0) {
        best.endList();
        earlier = shares.size();
      }
    }
    return best.build();
  }

  private int rank(IntLists links, int list, Top top, int[] lastList) {
    top.reset(post.offer().neighbours());
    for (int at = links.from(list); at < links.to(list); at++) {
      int link = links.values()[at];
      int neighbour = neighbours.getInt(link);
      if (lastList[neighbour] == list + 1) {
        throw new Refusal(
            "The similar books name '"
                + catalogue.ids().string(neighbour)
                + "' twice as a neighbour of one book. Give one result, not several.");
      }
      lastList[neighbour] = list + 1;
      top.offer(Top.standingOfFloat(scores.getFloat(link), catalogue.idPlaces()[neighbour]));
    }
    return top.sort();
  }

  private void reply(
      int group,
      IntList asked,
      IntLists best,
      DoubleArrayList shares,
      Consumer<KV<Integer, Mail>> out) {
    BitSet distinct = new BitSet();
    asked.forEach(distinct::set);
    int[] books = distinct.stream().filter(book -> best.size(book / shards) > 0).toArray();
    for (int from = 0, to = 0; from < books.length; from = to) {
      IntArrayList starts = IntArrayList.of(0);
      IntArrayList some = new IntArrayList();
      DoubleArrayList someShares = new DoubleArrayList();
      for (; to < books.length && 3 * some.size() < post.sizing().batchInts(); to++) {
        int slot = books[to] / shards;
        some.addElements(some.size(), best.values(), best.from(slot), best.size(slot));
        someShares.addElements(
            someShares.size(), shares.elements(), best.from(slot), best.size(slot));
        starts.add(some.size());
      }
      out.accept(
          KV.of(
              group,
              new Mail.Reply(
                  Arrays.copyOfRange(books, from, to),
                  new IntLists(starts.toIntArray(), some.toIntArray()),
                  someShares.toDoubleArray())));
    }
  }
}
