package org.example.lending;

import dev.alsoread.transforms.Accuracy;
import dev.alsoread.transforms.Evaluate;
import dev.alsoread.transforms.FanOutByBook;
import dev.alsoread.transforms.GroupByUser;
import dev.alsoread.transforms.HoldOut;
import dev.alsoread.transforms.Measure;
import dev.alsoread.transforms.NeighbourLists;
import dev.alsoread.transforms.Reading;
import dev.alsoread.transforms.Readings;
import dev.alsoread.transforms.Recommend;
import dev.alsoread.transforms.SimilarBooks;
import java.util.List;
import org.apache.beam.sdk.values.PCollection;

/** Tries suggestions on the past before they are sent. */
final class Rehearsal {
  private Rehearsal() {}

  static PCollection<Accuracy> of(PCollection<Reading> loans, List<String> inStock) {
    HoldOut.Split split =
        loans.apply(Readings.pack()).apply(GroupByUser.create()).apply(HoldOut.latest(0.2));
    NeighbourLists lists =
        split
            .training()
            .apply(FanOutByBook.create())
            .apply(SimilarBooks.by(Measure.cosine()).withTop(200).withMinShared(1).asLists());
    Recommend recommend = Recommend.from(lists).withTop(1).withCandidates(inStock);
    return split.training().apply(Evaluate.of(recommend, split.test()));
  }
}
