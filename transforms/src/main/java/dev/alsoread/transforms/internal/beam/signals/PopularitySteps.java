package dev.alsoread.transforms.internal.beam.signals;

import dev.alsoread.transforms.internal.beam.flow.BatchCoder;
import dev.alsoread.transforms.internal.beam.flow.Side;
import dev.alsoread.transforms.internal.beam.flow.Steps;
import dev.alsoread.transforms.internal.beam.flow.TimeCut;
import dev.alsoread.transforms.internal.engine.count.Catalogue;
import dev.alsoread.transforms.internal.engine.fit.RecentPopularity;
import dev.alsoread.transforms.internal.engine.packed.Sizing;
import dev.alsoread.transforms.internal.engine.shelves.Events;
import dev.alsoread.transforms.internal.engine.shelves.KindRoles;
import dev.alsoread.transforms.internal.engine.shelves.LogProfile;
import dev.alsoread.transforms.internal.engine.shelves.ShelfBatch;
import dev.alsoread.transforms.internal.engine.shelves.Shelver;
import dev.alsoread.transforms.steps.Intake;
import dev.alsoread.transforms.steps.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * The steps that find the {@link RecentPopularity} of a log.
 *
 * @param halfLife 0 stands for the span of the latest 5% of the readings
 */
public record PopularitySteps(
    PCollection<ShelfBatch> shelves, Side<Catalogue> books, double halfLife, Sizing sizing) {
  private static final double LATEST_SHARE = 0.05;

  /** Gives {@code step} the one list, even if it is empty. */
  public <O> PCollection<O> whole(Step<RecentPopularity, O> step) {
    PCollection<ShelfBatch> merged = withoutKinds();
    Step<Iterable<RecentPopularity>, RecentPopularity> add =
        Step.of(
            (sides, out) ->
                parts -> {
                  RecentPopularity all = new RecentPopularity("");
                  parts.forEach(all::add);
                  out.accept(all);
                });
    return Steps.gatherAlways(
        "Rank", merged, counting(merged), RecentPopularity.class, add.andThen(step));
  }

  /** Gives {@code step} the list of each kind of event. All go by the whole log's clock. */
  public <O> PCollection<O> perKind(Step<RecentPopularity, O> step) {
    Step<RecentPopularity, KV<Integer, RecentPopularity>> address =
        Step.mapping(
            Steps.keyed(BatchCoder.of(RecentPopularity.class)),
            part -> KV.of(part.group().hashCode() & Integer.MAX_VALUE, part));
    Step<KV<Integer, Iterable<RecentPopularity>>, RecentPopularity> add =
        Step.of(
            (sides, out) ->
                parts -> {
                  Map<String, RecentPopularity> lists = new HashMap<>();
                  for (RecentPopularity part : parts.getValue()) {
                    lists.computeIfAbsent(part.group(), RecentPopularity::new).add(part);
                  }
                  lists.values().forEach(out);
                });
    return Steps.shuffle(
        "Rank",
        shelves.apply("Count", counting(withoutKinds()).andThen(address)),
        add.andThen(step));
  }

  private PCollection<ShelfBatch> withoutKinds() {
    return shelves.apply(
        "OnePerBook", Step.mapping(BatchCoder.of(ShelfBatch.class), Shelver::withoutKinds));
  }

  /** The step that counts each kind of event apart, by the times that the {@code clock} has. */
  private Step<ShelfBatch, RecentPopularity> counting(PCollection<ShelfBatch> clock) {
    Side<LogProfile> log = Side.of("Log", Profiles.of(clock, KindRoles.NONE));
    TimeCut cut =
        halfLife > 0 ? new TimeCut(0, List.of()) : TimeCut.of(clock, LATEST_SHARE, false, true);
    Side<Catalogue> catalogue = books;
    double given = halfLife;
    Sizing sizes = sizing;
    Step<ShelfBatch, RecentPopularity> count =
        Step.of(
            (sides, out) -> {
              LogProfile times = log.only(sides);
              double life = given > 0 ? given : times.latest() - cut.time(sides);
              // The latest may all be of one day.
              RecentPopularity.Worth worth =
                  new RecentPopularity.Worth(
                      times,
                      life > 0 && Double.isFinite(life)
                          ? life
                          : LATEST_SHARE * (times.latest() - times.earliest()));
              Map<String, RecentPopularity> lists = new HashMap<>();
              return Intake.of(
                  batch -> count(batch, catalogue.only(sides), worth, lists),
                  () -> lists.values().forEach(list -> list.emit(sizes, out)));
            });
    return cut.inform(Side.inform(count, books, log));
  }

  private static void count(
      ShelfBatch batch,
      Catalogue books,
      RecentPopularity.Worth worth,
      Map<String, RecentPopularity> lists) {
    Events events = batch.events();
    List<RecentPopularity> byKind =
        events.kindNames().strings().stream()
            .map(kind -> lists.computeIfAbsent(kind, RecentPopularity::new))
            .toList();
    int[] codes = books.codes().findAll(batch.books());
    int[] read = events.books().values();
    for (int event = 0; event < read.length; event++) {
      if (events.isCounted(event)) {
        byKind.get(events.kindIndex(event)).count(events, event, codes[read[event]], worth);
      }
    }
  }
}
