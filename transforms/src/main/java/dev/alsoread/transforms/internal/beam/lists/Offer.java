package dev.alsoread.transforms.internal.beam.lists;

import dev.alsoread.transforms.internal.beam.flow.BatchCoder;
import dev.alsoread.transforms.internal.beam.flow.Side;
import dev.alsoread.transforms.internal.engine.advise.Adviser;
import dev.alsoread.transforms.internal.engine.advise.Hits;
import dev.alsoread.transforms.internal.engine.advise.Request;
import dev.alsoread.transforms.internal.engine.advise.UserGroup;
import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.rules.RuleIndex;
import dev.alsoread.transforms.steps.Intake;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.ListKind;
import dev.alsoread.transforms.views.NeighboursView;
import dev.alsoread.transforms.views.Repeats;
import dev.alsoread.transforms.views.SuggestionsView;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;
import org.jspecify.annotations.Nullable;

/**
 * What is offered.
 *
 * @param candidates the only books to offer, or null for any
 */
public record Offer(
    ModelSides model,
    @Nullable Side<RuleIndex> rules,
    int top,
    @Nullable Dictionary candidates,
    Repeats repeats)
    implements Serializable {
  private interface Work<I, O> extends Serializable {
    Intake<I> start(Adviser adviser, Request request, Consumer<O> out);
  }

  /** The step that emits the list of each user of a group. */
  public Step<UserGroup, SuggestionsView> forUsers() {
    return step(
        null,
        (adviser, request, out) ->
            group ->
                group.forEach(
                    adviser.books(),
                    adviser::queries,
                    user ->
                        out.accept(
                            adviser.forUser(
                                user.id(), user.query(), request.excluding(user.excluded())))));
  }

  /** The step that emits the pages, or the carts of one, of one of so many pieces of all books. */
  public Step<Integer, NeighboursView> forBooks(int pieces, boolean isTogether) {
    return step(
        null,
        (adviser, request, out) ->
            piece -> {
              for (int book = piece; book < adviser.books().size(); book += pieces) {
                out.accept(
                    isTogether
                        ? adviser.forCart(new int[] {book}, request)
                        : adviser.forBook(book, request));
              }
            });
  }

  /**
   * The step that seeks each group's held-out readings in lists of one kind, and emits each
   * bundle's hits.
   */
  public Step<UserGroup, Hits> judging(ListKind kind, int cartSize) {
    return step(
        BatchCoder.of(Hits.class),
        (adviser, request, out) -> {
          Hits hits = new Hits();
          return Intake.of(
              group ->
                  group.forEach(
                      adviser.books(),
                      adviser::queries,
                      user -> hits.judge(kind, cartSize, user, adviser, request)),
              () -> out.accept(hits));
        });
  }

  private <I, O> Step<I, O> step(@Nullable Coder<O> coder, Work<I, O> work) {
    Step.Work<I, O> start =
        (sides, out) -> {
          Adviser adviser =
              new Adviser(model.whole(sides), rules == null ? null : rules.only(sides));
          return work.start(
              adviser,
              new Request(
                  top,
                  candidates == null ? book -> true : adviser.books().among(candidates)::get,
                  repeats),
              out);
        };
    return model.inform(Side.inform(coder == null ? Step.of(start) : Step.of(coder, start), rules));
  }
}
