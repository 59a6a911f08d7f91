package dev.alsoread.transforms.internal.recommend;

/** What some books are to a user. */
public enum Role {
  /** They vote for their neighbours, and are not offered. */
  SHELF,
  /** They vote by a model. The list is no set of books, but as {@code Voters} packs it. */
  HISTORY,
  /** They are not offered. */
  BARRED,
  /** The user's suggestions are tested against them. */
  TEST
}
