package dev.alsoread.transforms.internal.engine.model;

import static java.util.stream.Collectors.toSet;

import dev.alsoread.transforms.internal.engine.shelves.KindRoles;
import dev.alsoread.transforms.steps.Refusal;
import dev.alsoread.transforms.views.ListKind;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/** What an earlier fit has learnt, and of which signals. */
public record Weights(Design design, List<Scorecard> cards) implements Serializable {
  public static Weights of(WholeModel model) {
    if (!model.books().design().namesTies()) {
      throw new Refusal(
          "The old model is of format 1, whose weights cannot be kept. Fit it whole.");
    }
    return new Weights(model.books().design(), model.cards());
  }

  /** Those that it has for these kinds of list. */
  public Weights only(Set<ListKind> kinds) {
    List<Scorecard> some = cards.stream().filter(card -> kinds.contains(card.kind())).toList();
    if (some.isEmpty()) {
      throw new Refusal("The old model has no weights for the lists " + kinds + ". Fit it whole.");
    }
    return new Weights(design, some);
  }

  public Set<ListKind> kinds() {
    return cards.stream().map(Scorecard::kind).collect(toSet());
  }

  /** The scorecards for a model of this design, which is refused unless it has the same signals. */
  public List<Scorecard> cardsFor(Design other) {
    if (!design.kinds().equals(other.kinds())
        || !design.roles().equals(other.roles())
        || cards.stream()
            .anyMatch(card -> !design.features(card.kind()).equals(other.features(card.kind())))) {
      throw new Refusal(
          "The old model's weights are for "
              + describe(design)
              + ", and this log gives "
              + describe(other)
              + ". Give it the same columns and kinds, or fit it whole.");
    }
    return cards;
  }

  private static String describe(Design design) {
    return "the signals "
        + design.signals()
        + (design.kinds().isEmpty() ? "" : " and the kinds " + design.kinds())
        + (design.roles().equals(KindRoles.NONE)
            ? ""
            : ", with the targets "
                + design.roles().targets()
                + " and "
                + design.roles().offeredAgain()
                + " offered again");
  }
}
