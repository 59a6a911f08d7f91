package dev.alsoread.transforms.internal.recommend;

import dev.alsoread.transforms.internal.packed.IntLists;
import java.util.Arrays;

/** The lists that one group has been sent, found by book without copying them. */
final class HeldLists {
  private static final Mail.Reply NONE =
      new Mail.Reply(new int[1], new IntLists(new int[2], new int[0]), new double[0]);

  private final Mail.Reply[] replyOf;
  private final int[] listOf;

  HeldLists(int catalogueSize) {
    replyOf = new Mail.Reply[catalogueSize];
    listOf = new int[catalogueSize];
    Arrays.fill(replyOf, NONE);
  }

  void add(Mail.Reply reply) {
    for (int list = 0; list < reply.books().length; list++) {
      replyOf[reply.books()[list]] = reply;
      listOf[reply.books()[list]] = list;
    }
  }

  /** The book's list is this array from {@link #from} to {@link #to}. */
  int[] neighbours(int book) {
    return replyOf[book].neighbours().values();
  }

  double[] shares(int book) {
    return replyOf[book].shares();
  }

  int from(int book) {
    return replyOf[book].neighbours().from(listOf[book]);
  }

  int to(int book) {
    return replyOf[book].neighbours().to(listOf[book]);
  }
}
