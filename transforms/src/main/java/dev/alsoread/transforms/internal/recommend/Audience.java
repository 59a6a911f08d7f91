package dev.alsoread.transforms.internal.recommend;

import dev.alsoread.transforms.internal.editing.Stock;
import dev.alsoread.transforms.internal.flow.BatchCoder;
import dev.alsoread.transforms.internal.flow.Side;
import dev.alsoread.transforms.internal.flow.Sizing;
import dev.alsoread.transforms.internal.flow.Steps;
import dev.alsoread.transforms.internal.packed.IntLists;
import dev.alsoread.transforms.internal.shelves.KindRoles;
import dev.alsoread.transforms.internal.shelves.ShelfBatch;
import dev.alsoread.transforms.steps.Step;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.SerializableBiFunction;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * The users who get lists, and all that is known of them.
 *
 * @param test if there is one, only its users get lists
 */
public record Audience(
    PCollection<ShelfBatch> shelves,
    @Nullable PCollection<ShelfBatch> exclusions,
    @Nullable PCollection<ShelfBatch> test,
    Offer offer,
    Sizing sizing) {

  /**
   * Makes the groups, given what numbers the books and the bytes of all that is sent about users.
   */
  interface Grouping<B> extends Serializable {
    Groups of(B books, long bytes);
  }

  interface Sender<B, T> extends Serializable {
    void send(T element, B books, Groups groups, Consumer<KV<Integer, Mail>> out);
  }

  /** What numbers the books, and the bytes of all that is sent about users. */
  record Sized<B extends Serializable>(B books, long bytes) implements Serializable {}

  /** Makes steps that know the books and the groups. */
  record Office<B extends Serializable>(
      Side<Sized<B>> books, Grouping<B> grouping, @Nullable Side<Stock> stock)
      implements Serializable {
    <T> Step<T, KV<Integer, Mail>> step(Sender<B, T> sender) {
      Step<T, KV<Integer, Mail>> step =
          Step.<T, KV<Integer, Mail>>of(
                  Mail.CODER,
                  (sides, out) -> {
                    B known = books.only(sides).books();
                    Groups plain = grouping.of(known, books.only(sides).bytes());
                    Groups groups = stock == null ? plain : plain.with(stock.only(sides));
                    return element -> sender.send(element, known, groups, out);
                  })
              .withSideInput(books.view());
      return stock == null ? step : step.withSideInput(stock.view());
    }
  }

  <B extends Serializable> Office<B> office(Side<Sized<B>> books, Grouping<B> grouping) {
    return new Office<>(books, grouping, offer.stock());
  }

  @SuppressWarnings("unchecked") // A class has no type arguments.
  <B extends Serializable> Side<Sized<B>> measure(PCollection<B> books) {
    List<PCollection<Long>> sizes = new ArrayList<>();
    sizes.add(once("Sizes").apply("MeasureNothing", Step.summing(once -> 0L))); // Never empty.
    Stream.of(shelves, exclusions, test)
        .filter(Objects::nonNull)
        .forEach(
            some -> sizes.add(some.apply("Measure" + sizes.size(), Step.summing(Audience::bytes))));
    Side<Long> all = Side.of("Sizes", Steps.flatten("AllSizes", sizes));
    Step<B, Sized<B>> add =
        Step.of(
            BatchCoder.of((Class<Sized<B>>) (Class<?>) Sized.class),
            (sides, out) -> known -> out.accept(new Sized<>(known, Side.sum(all, sides))));
    return Side.of("SizedBooks", books.apply("AddSizes", add.withSideInput(all.view())));
  }

  private PCollection<byte[]> once(String name) {
    return shelves.getPipeline().apply("Start" + name, Impulse.create());
  }

  private static long bytes(ShelfBatch batch) {
    return batch.users().byteSize()
        + (long) Integer.BYTES * (batch.users().size() + batch.events().books().values().length);
  }

  /**
   * Sends all that is known of each user to their group; {@code voters} makes the lists of their
   * counted books.
   */
  <B extends Serializable> List<PCollection<KV<Integer, Mail>>> send(
      Office<B> office,
      Role role,
      SerializableBiFunction<ShelfBatch, B, IntLists> voters,
      SerializableFunction<B, KindRoles> kinds) {
    Role excluded = offer.stock() == null ? Role.BARRED : Role.EXCLUDED;
    boolean isForAll = test == null && offer.users() == null;
    List<PCollection<KV<Integer, Mail>>> mail = new ArrayList<>();
    mail.add(
        shelves.apply(
            "SendShelves",
            office.step(
                (batch, books, groups, out) -> {
                  ShelfBatch scored = groups.asScored(batch);
                  groups.send(scored, voters.apply(scored, books), role, isForAll, out);
                  groups.send(scored, scored.uncounted(), Role.BARRED, isForAll, out);
                  if (groups.stock() != null) {
                    groups.send(batch, kinds.apply(books).own(batch), Role.OWN, false, out);
                    if (!scored.equals(batch)) {
                      groups.send(batch, batch.shelves(), Role.EDITIONS, false, out);
                    }
                  }
                })));
    if (exclusions != null) {
      mail.add(
          exclusions.apply(
              "SendExclusions",
              office.step(
                  (batch, books, groups, out) ->
                      groups.send(batch, batch.events().books(), excluded, false, out))));
    }
    if (test != null) {
      mail.add(
          test.apply(
              "SendTests",
              office.step(
                  (batch, books, groups, out) ->
                      groups.send(batch, batch.shelves(), Role.TEST, true, out))));
    } else if (!isForAll) { // Each chosen user gets a list, even one whom the log lacks.
      mail.add(
          once("Chosen")
              .apply(
                  "SendChosenUsers",
                  office.step((once, books, groups, out) -> groups.sendChosen(out))));
    }
    return mail;
  }
}
