package dev.alsoread.transforms.internal.engine.advise;

import dev.alsoread.transforms.internal.engine.model.Design;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * What each voter gave each candidate, by each direct tie. It is kept while the votes are counted,
 * which is far cheaper than going over the lists again for the reasons.
 */
final class Gifts {
  /** A rule that few books pass can make the whole catalogue candidates. */
  private static final int MOST_KEPT = 1 << 20;

  private final boolean namesTies;

  /** For each tie and voter, a figure for each candidate. */
  private final Map<Design.Tie, List<float[]>> rows = new EnumMap<>(Design.Tie.class);

  private int places;
  private boolean areKept;

  /** Unless it {@code namesTies}, all ties are one. */
  Gifts(boolean namesTies) {
    this.namesTies = namesTies;
  }

  void start(int voters, int places) {
    this.places = places;
    areKept = (long) voters * places <= MOST_KEPT;
    for (List<float[]> all : rows.values()) {
      for (float[] row : all.subList(0, areKept ? Math.min(voters, all.size()) : 0)) {
        Arrays.fill(row, 0, Math.min(places, row.length), 0);
      }
    }
  }

  /** Whether this query's are few enough. */
  boolean areKept() {
    return areKept;
  }

  void add(Design.Tie tie, int voter, float[] shares) {
    if (areKept && (!namesTies || tie != Design.Tie.INDIRECT)) {
      float[] row = row(tie, voter);
      for (int place = 0; place < places; place++) {
        row[place] += shares[place];
      }
    }
  }

  float of(Design.Tie tie, int voter, int place) {
    return row(tie, voter)[place];
  }

  private float[] row(Design.Tie tie, int voter) {
    List<float[]> all =
        rows.computeIfAbsent(namesTies ? tie : Design.Tie.READERS, unused -> new ArrayList<>());
    while (all.size() <= voter) {
      all.add(new float[places]);
    }
    if (all.get(voter).length < places) {
      all.set(voter, new float[places]);
    }
    return all.get(voter);
  }
}
