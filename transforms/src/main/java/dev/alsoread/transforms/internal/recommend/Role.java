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
  TEST,
  /** For rules: all that are the user's own. This role and the next two name books of the stock. */
  OWN,
  /** For rules: no edition of them is offered. */
  EXCLUDED,
  /** For rules: the editions that vote. */
  EDITIONS;

  /** Whether its books are coded as the rules' stock has them, if there are rules. */
  boolean isOfStock() {
    return compareTo(TEST) >= 0;
  }
}
