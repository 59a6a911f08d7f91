package dev.alsoread.transforms.internal.model;

import dev.alsoread.transforms.internal.flow.Side;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.steps.Sides;
import dev.alsoread.transforms.steps.Step;
import java.io.Serializable;

/** A model in one worker's memory. It never changes, so threads may share it. */
public record WholeModel(BookTable books, SignalLists lists, Scorecard card)
    implements Serializable {
  /** A model as side inputs. */
  public record Parts(Side<BookTable> books, Side<Pairs> lists, Side<Scorecard> card)
      implements Serializable {
    public <I, O> Step<I, O> step(Side.Work<WholeModel, I, O> work) {
      return inform(Step.of((sides, out) -> work.start(whole(sides), out)));
    }

    public WholeModel whole(Sides sides) {
      BookTable table = books.only(sides);
      return new WholeModel(table, new SignalLists(table, lists.all(sides)), card.only(sides));
    }

    /** The step, which may then ask for the {@link #whole}. */
    public <I, O> Step<I, O> inform(Step<I, O> step) {
      return step.withSideInput(books.view())
          .withSideInput(lists.view())
          .withSideInput(card.view());
    }
  }
}
