package dev.alsoread.transforms.internal.recommend;

import dev.alsoread.transforms.internal.flow.Sizing;
import dev.alsoread.transforms.internal.flow.Steps;
import dev.alsoread.transforms.internal.model.BookTable;
import dev.alsoread.transforms.internal.model.Voters;
import dev.alsoread.transforms.internal.model.WholeModel;
import dev.alsoread.transforms.steps.Step;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * The steps by which users are brought together in groups, on workers that each hold the whole
 * model.
 */
public final class ModelPost {
  /** A user costs far more to rank than to send, so few make a group that is worth a worker. */
  private static final int GROUPS_PER_BATCH = 8;

  /** Runners hash groups to workers, so there are enough for none to be left idle. */
  private static final int GROUPS_PER_WORKER = 8;

  private ModelPost() {}

  /** Gives {@code step} each user's suggestions. */
  public static <O> PCollection<O> suggest(
      PCollection<BookTable> table,
      WholeModel.Parts model,
      Audience audience,
      Step<? super UserList, O> step) {
    Offer offer = audience.offer();
    Sizing sizing =
        audience.sizing().withParallelism(GROUPS_PER_WORKER * audience.sizing().parallelism());
    Audience.Office<BookTable> office =
        audience.office(
            audience.measure(table),
            (books, bytes) ->
                new Groups(
                    sizing.pieces(
                        Sizing.divideUp(2 * bytes, sizing.bucketBytes()),
                        GROUPS_PER_BATCH * bytes / sizing.batchBytes()),
                    books.codes(),
                    offer.users(),
                    null,
                    sizing));
    Step<KV<Integer, Iterable<Mail>>, UserList> rank =
        model.inform(offer.listing(sides -> new ModelList(model.whole(sides))));
    return Steps.shuffle(
        "Suggest",
        audience.send(office, Role.HISTORY, Voters::pack, books -> books.design().roles()),
        audience.sizing(),
        rank.andThen(step));
  }
}
