package dev.alsoread.transforms.views;

import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a fit found on the readings that it held out. Each user is scored by weights that were
 * learnt from other users.
 *
 * @param isFitted false if the log was too small, so that the weights are fixed ones
 * @param users how many users with a held-out reading were looked at
 * @param top the length of the lists that the figures are for
 * @param recall the model's
 * @param ndcg the model's
 * @param latelyRecall that of offering everyone what is popular lately
 * @param latelyNdcg the same
 * @param worth each signal's share of the lead that held-out books have over other candidates. The
 *     shares add up to 1 with that of "popularity"; one below 0 corrects the others
 * @param recallAlone the recall when one signal ranks the candidates by itself
 */
public record FitSummary(
    boolean isFitted,
    int users,
    int top,
    double recall,
    double ndcg,
    double latelyRecall,
    double latelyNdcg,
    Map<String, Double> worth,
    Map<String, Double> recallAlone)
    implements Serializable {
  /** Copies the maps. Their keys then ascend. */
  public FitSummary {
    worth = Collections.unmodifiableMap(new TreeMap<>(worth));
    recallAlone = Collections.unmodifiableMap(new TreeMap<>(recallAlone));
  }
}
