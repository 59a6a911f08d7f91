package dev.alsoread.transforms.internal.engine.advise;

import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.model.Features;
import java.util.EnumSet;
import java.util.Set;

/** Finds what each of a query's candidates owes its place to. */
final class Reasons {

  private final Votes votes;
  private final int signals;
  private final boolean namesTies;

  // The points that each candidate has more than the mean one: by readers, by the catalogue, and
  // by being popular.
  private final float[] byReaders;
  private final float[] byCatalogue;
  private final float[] byPopularity;

  Reasons(Candidates candidates, Candidates.Points points) {
    Features features = candidates.features;
    votes = candidates.votes;
    signals = features.signals().size();
    namesTies = candidates.table.design().namesTies();
    byPopularity =
        lead(
            points.of(
                features.votes(), features.votes() + candidates.table.design().popularityTraits()));
    byReaders = new float[byPopularity.length];
    byCatalogue = new float[byPopularity.length];
    for (int signal = 0; signal < signals; signal++) {
      float[] lead =
          lead(points.of(signal * features.weighings(), (signal + 1) * features.weighings()));
      float[] sums = votes.tieOf(signal) == Design.Tie.CATALOGUE ? byCatalogue : byReaders;
      for (int place = 0; place < lead.length; place++) {
        sums[place] += lead[place];
      }
    }
  }

  private static float[] lead(float[] points) {
    float mean = 0;
    for (float each : points) {
      mean += each / points.length;
    }
    for (int place = 0; place < points.length; place++) {
      points[place] -= mean;
    }
    return points;
  }

  Scorer.Reason of(int place) {
    Set<Design.Tie> ties = EnumSet.noneOf(Design.Tie.class);
    int strongest = 0;
    for (int signal = 0; signal < signals; signal++) {
      if (votes.of(signal, place) > 0) {
        ties.add(votes.tieOf(signal));
        strongest = votes.of(signal, place) > votes.of(strongest, place) ? signal : strongest;
      }
    }
    if (ties.isEmpty()) {
      return Scorer.Reason.POPULARITY;
    }
    if (!namesTies) {
      return votes.tieOf(strongest) == Design.Tie.CATALOGUE
          ? Scorer.Reason.CATALOGUE
          : Scorer.Reason.READERS;
    }
    if (byPopularity[place] > Math.max(0, byReaders[place] + byCatalogue[place])) {
      return Scorer.Reason.POPULARITY;
    }
    if (ties.contains(Design.Tie.CATALOGUE)
        && (byCatalogue[place] > byReaders[place] || !ties.contains(Design.Tie.READERS))) {
      return Scorer.Reason.CATALOGUE;
    }
    return ties.contains(Design.Tie.READERS) ? Scorer.Reason.READERS : Scorer.Reason.OTHER_BOOKS;
  }
}
