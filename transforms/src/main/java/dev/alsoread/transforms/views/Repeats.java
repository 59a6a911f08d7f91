package dev.alsoread.transforms.views;

/** Whether a user's own books may be offered to them. A returned one never is. */
public enum Repeats {
  /** Not at all. */
  NEVER,
  /** Beside new ones. */
  MIXED,
  /** Alone, for "buy it again". */
  ONLY;

  /** The kind of list whose weights it needs. */
  public ListKind lists() {
    return this == NEVER ? ListKind.USERS : ListKind.REPEATS;
  }
}
