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
  private final boolean namesTies;

  /** For each tie and voter, a figure for each candidate. */
  private final Map<Design.Tie, List<float[]>> rows = new EnumMap<>(Design.Tie.class);

  private int places;

  /** Unless it {@code namesTies}, all ties are one. */
  Gifts(boolean namesTies) {
    this.namesTies = namesTies;
  }

  void start(int voters, int places) {
    this.places = places;
    rows.values()
        .forEach(
            all ->
                all.subList(0, Math.min(voters, all.size())).forEach(row -> Arrays.fill(row, 0)));
  }

  void add(Design.Tie tie, int voter, float[] shares) {
    if (!namesTies || tie != Design.Tie.INDIRECT) {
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
