package dev.alsoread.transforms.internal.engine.model;

import static java.util.stream.Collectors.toSet;

import dev.alsoread.transforms.steps.Refusal;
import dev.alsoread.transforms.views.ListKind;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/** What an earlier fit has learnt, and of which signals. */
public record Weights(Design design, List<Scorecard> cards) implements Serializable {
  public static Weights of(WholeModel model) {
    return new Weights(model.books().design(), model.cards());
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
              + ". Give it the same columns, or fit it whole.");
    }
    return cards;
  }

  private static String describe(Design design) {
    return "the signals "
        + design.signals()
        + (design.kinds().isEmpty() ? "" : " and the kinds " + design.kinds());
  }
}
