package dev.alsoread.transforms.internal.engine.advise;

import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.model.Levels;
import dev.alsoread.transforms.internal.engine.model.WholeModel;
import dev.alsoread.transforms.views.ListKind;
import java.util.function.IntPredicate;

/** The candidates for a user's next order: their own books, and perhaps the new ones too. */
final class RepeatCandidates extends Candidates {
  private static final int OWN = 300;

  private final boolean hasNew;
  private Habits habits;

  RepeatCandidates(WholeModel model, boolean hasNew) {
    super(model, ListKind.REPEATS);
    this.hasNew = hasNew;
    habits = new Habits(Query.EMPTY);
  }

  @Override
  public byte[] find(Query query, int wanted, IntPredicate mayOffer) {
    habits = new Habits(query);
    if (hasNew) {
      IntPredicate isNew = book -> !query.owns(book) && mayOffer.test(book);
      votes.nominate(query, wanted, isNew);
      votes.addPopular(wanted, isNew);
    } else {
      votes.start(query);
    }
    int first = books().size();
    habits.byRecentUse().filter(mayOffer).limit(Math.max(OWN, wanted)).forEach(votes::add);
    int width = books().size();
    int traits = table.design().popularityTraits();
    byte[] levels = votes.levels(width);
    votes.addTraits(levels, width, traits);
    for (int place = first; place < width; place++) {
      float[] figures = habits.of(books().getInt(place), table);
      for (int i = 0; i < Design.HABITS; i++) {
        levels[(features.votes() + traits + i) * width + place] = Levels.ofReaders(figures[i]);
      }
    }
    return levels;
  }

  /** The more a user repeats, the more their own books count. */
  @Override
  public int cohort(Query query) {
    return query.books().length == 0 ? 0 : Design.cohort(1 + (int) (60 * habits.rate()));
  }
}
