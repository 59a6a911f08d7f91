package dev.alsoread.transforms.internal.engine.shelves;

import dev.alsoread.transforms.internal.engine.packed.Bytes;
import dev.alsoread.transforms.internal.engine.packed.Slice;

/**
 * An order with no user. It is counted as a user of its own, under an id that starts with U+FFFF,
 * which Unicode keeps out of all text.
 */
public final class Guests {
  private static final Slice MARK = Slice.of("\uFFFF");

  private Guests() {}

  public static Slice idOf(Slice order, Bytes scratch) {
    scratch.clear();
    scratch.write(MARK);
    scratch.write(order);
    return scratch.view(new Slice());
  }

  public static boolean isGuest(Slice user) {
    return user.length() > MARK.length()
        && user.at(0) == MARK.at(0)
        && user.at(1) == MARK.at(1)
        && user.at(2) == MARK.at(2);
  }

  /** What messages call a user. */
  public static String describe(Slice user) {
    return isGuest(user)
        ? "the guest of " + new Slice().set(user).skip(MARK.length())
        : user.toString();
  }
}
