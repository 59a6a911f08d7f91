package dev.alsoread.transforms.internal.recommend;

import dev.alsoread.transforms.internal.flow.BatchCoder;
import dev.alsoread.transforms.internal.flow.Steps;
import dev.alsoread.transforms.internal.packed.IntLists;
import dev.alsoread.transforms.internal.packed.Texts;
import java.io.Serializable;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.values.KV;

/**
 * What travels between groups of users and shards of neighbour lists. Books are catalogue codes.
 */
public sealed interface Mail extends Serializable {

  Coder<KV<Integer, Mail>> CODER = Steps.keyed(BatchCoder.of(Mail.class));

  /** To a shard: one signal's links of its books. */
  record Scored(int signal, Links links) implements Mail {}

  /** To a shard: the books whose lists a group needs. */
  record Request(int group, int[] books) implements Mail {}

  /** To a group: lists, with each neighbour's share of its book's one point. */
  record Reply(int[] books, IntLists neighbours, double[] shares) implements Mail {}

  /**
   * To a group: books of some of its users. A test book that the catalogue lacks is -1.
   *
   * @param getLists whether these users are to get suggestions
   */
  record Users(Role role, boolean getLists, Texts ids, IntLists books) implements Mail {}
}
