package dev.alsoread.transforms.internal.engine.fit;

import dev.alsoread.transforms.internal.engine.count.Catalogue;
import dev.alsoread.transforms.internal.engine.model.BookTable;
import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.model.Levels;
import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.IntLists;
import dev.alsoread.transforms.internal.engine.packed.Sizing;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.packed.Texts;
import dev.alsoread.transforms.internal.engine.shelves.Basket;
import dev.alsoread.transforms.internal.engine.shelves.Events;
import dev.alsoread.transforms.internal.engine.shelves.Histories;
import dev.alsoread.transforms.internal.engine.shelves.LaterTimes;
import dev.alsoread.transforms.internal.engine.shelves.LogProfile;
import dev.alsoread.transforms.internal.engine.shelves.ShelfBatch;
import dev.alsoread.transforms.steps.Intake;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Consumer;

/**
 * Counts how much each book is read, lately and in each kind of event, and makes a model's {@link
 * BookTable}.
 */
public final class PopularityFeatures {
  /** As shares of the log's readings. The middle one also ranks the popular books. */
  private static final double[] HALF_LIVES = {0.01, 0.05, 0.25};

  private final Catalogue catalogue;
  private final LogProfile survey;
  private final Design design;
  private final int stride;

  public PopularityFeatures(Catalogue catalogue, LogProfile survey, Design design) {
    this.catalogue = catalogue;
    this.survey = survey;
    this.design = design;
    stride = design.traits() + (design.hasRepeatRates() ? 1 : 0);
  }

  /**
   * One sum for each book and trait. Slot 0 would repeat the catalogue's count of readers, so it
   * holds the recent targets instead. A rate of repeats takes two sums.
   */
  public Intake<ShelfBatch> counting(Sizing sizing, Consumer<Sums> out) {
    long[] sums = new long[catalogue.size() * stride];
    long[][] worth =
        new long[design.hasTimes() ? Design.HALF_LIVES : 0][2 * survey.times().length + 1];
    for (int life = 0; life < worth.length; life++) {
      double ages = 2 * survey.times().length * HALF_LIVES[life];
      Arrays.setAll(worth[life], age -> (long) (Sums.ONE * StrictMath.pow(0.5, age / ages)));
    }
    return Intake.of(batch -> count(batch, worth, sums), () -> Sums.emit(sums, sizing, out));
  }

  private void count(ShelfBatch batch, long[][] worth, long[] sums) {
    Histories histories = design.anyHistories(batch);
    IntLists shelves = histories.shelves();
    int[] codes = catalogue.codes().findAll(batch.books());
    for (int user = 0; user < shelves.count(); user++) {
      for (int at = shelves.from(user); at < shelves.to(user); at++) {
        int sum = codes[shelves.values()[at]] * stride;
        int age = design.hasTimes() ? survey.age(survey.placed(histories.times()[at])) : 0;
        int marks = histories.marks()[at];
        sums[sum++] +=
            (marks & Histories.TARGET) == 0 ? 0 : worth.length == 0 ? 1 : worth[1][age] + 1;
        for (long[] byAge : worth) {
          sums[sum++] += byAge[age];
        }
        for (int kind = 0; kind < design.kinds().size(); kind++) {
          sums[sum++] += (marks >>> kind & 1) * (long) Sums.ONE;
        }
      }
    }
    if (design.hasTimes()) {
      countRepeats(batch.events(), codes, worth, sums);
    }
    if (design.hasRepeatRates()) {
      countRates(batch, codes, sums);
    }
  }

  /** A repeat counts towards what is popular lately. */
  private void countRepeats(Events events, int[] codes, long[][] worth, long[] sums) {
    LaterTimes repeats = events.repeats();
    for (int at = 0; at < repeats.size(); at++) {
      int event = repeats.events()[at];
      if (events.isCounted(event)) {
        int sum = codes[events.books().values()[event]] * stride;
        int age = survey.age(survey.placed(repeats.times()[at]));
        sums[sum++] += design.roles().isTarget(events.kind(event)) ? worth[1][age] + 1 : 0;
        for (long[] byAge : worth) {
          sums[sum++] += byAge[age];
        }
      }
    }
  }

  /** For each book: how many of its buyers' later orders had it again, and how many there were. */
  private void countRates(ShelfBatch batch, int[] codes, long[] sums) {
    Events.Test isTarget = design.roles().targetsOf(batch.events());
    int[] lastBuyer = new int[codes.length]; // From 1.
    for (int user = 0; user < batch.users().size(); user++) {
      List<Basket> orders = Basket.of(batch.events(), user, isTarget);
      for (int order = 0; order < orders.size(); order++) {
        for (int book : orders.get(order).books()) {
          int end = (codes[book] + 1) * stride;
          if (lastBuyer[book] == user + 1) {
            sums[end - 2]++;
          } else {
            lastBuyer[book] = user + 1;
            sums[end - 1] += orders.size() - 1 - order;
          }
        }
      }
    }
  }

  /** {@code described} are further books, which may have no reader. */
  public BookTable table(
      Iterable<Sums> parts, Texts described, int minShared, SortedMap<String, String> notes) {
    int traits = design.traits();
    long[] sums = Sums.add(parts, catalogue.size() * stride);
    Texts ids = new Texts();
    ids.addAll(catalogue.ids());
    Dictionary codes = new Dictionary(ids);
    for (int book = 0; book < described.size(); book++) {
      codes.add(described.get(book, new Slice()));
    }
    byte[] levels = new byte[codes.size() * traits];
    for (int book = 0; book < catalogue.size(); book++) {
      int sum = book * stride;
      levels[book * traits] = Levels.ofReaders(catalogue.readers()[book]);
      for (int trait = 1; trait < traits; trait++) {
        double figure =
            trait < design.popularityTraits()
                ? sums[sum + trait] / Sums.ONE
                : 1000 * BookTable.repeatRate(sums[sum + trait], sums[sum + trait + 1]);
        levels[book * traits + trait] = Levels.ofReaders((float) figure);
      }
    }
    int[] popular =
        catalogue.popular(minShared, (a, b) -> Long.compare(sums[b * stride], sums[a * stride]));
    return BookTable.of(design, codes, catalogue.readBooks(), levels, popular, notes);
  }
}
