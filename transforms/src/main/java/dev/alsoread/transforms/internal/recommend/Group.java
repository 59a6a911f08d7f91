package dev.alsoread.transforms.internal.recommend;

import dev.alsoread.transforms.internal.packed.Dictionary;
import dev.alsoread.transforms.internal.packed.IntLists;
import dev.alsoread.transforms.internal.packed.Slice;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** All the mail that one group has been sent, by user. */
final class Group {
  final Dictionary users = new Dictionary();
  final BitSet getLists = new BitSet();
  final HeldLists lists;

  // Each entry is one user's list in one piece of mail.
  private final List<Mail.Users> mailOf = new ArrayList<>();
  private final IntArrayList listOf = new IntArrayList();
  private final IntLists entries;

  Group(Iterable<Mail> inbox, int catalogueSize) {
    lists = new HeldLists(catalogueSize);
    IntArrayList userOf = new IntArrayList();
    Slice id = new Slice();
    for (Mail mail : inbox) {
      if (mail instanceof Mail.Reply reply) {
        lists.add(reply);
      } else if (mail instanceof Mail.Users some) {
        for (int list = 0; list < some.ids().size(); list++) {
          userOf.add(users.add(some.ids().get(list, id)));
          mailOf.add(some);
          listOf.add(list);
          if (some.getLists()) {
            getLists.set(userOf.topInt());
          }
        }
      }
    }
    entries = IntLists.groupIndexes(userOf, users.size());
  }

  /**
   * The user's books in one role. But for a history they ascend, so that sums are made in one order
   * everywhere.
   */
  int[] books(int user, Role role) {
    int[] books = {};
    for (int at = entries.from(user); at < entries.to(user); at++) {
      int entry = entries.values()[at];
      if (mailOf.get(entry).role() == role) {
        IntLists all = mailOf.get(entry).books();
        int list = listOf.getInt(entry);
        int known = books.length;
        books = Arrays.copyOf(books, known + all.size(list));
        System.arraycopy(all.values(), all.from(list), books, known, all.size(list));
      }
    }
    if (role != Role.HISTORY) {
      Arrays.sort(books);
    }
    return books;
  }
}
