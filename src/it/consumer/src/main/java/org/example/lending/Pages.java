package org.example.lending;

import dev.alsoread.transforms.CountByWork;
import dev.alsoread.transforms.FanOutByBook;
import dev.alsoread.transforms.GroupByUser;
import dev.alsoread.transforms.Measure;
import dev.alsoread.transforms.RuleBook;
import dev.alsoread.transforms.SimilarBook;
import dev.alsoread.transforms.SimilarBooks;
import dev.alsoread.transforms.rules.MaxPer;
import dev.alsoread.transforms.rules.OfferWhere;
import dev.alsoread.transforms.rules.Rules;
import dev.alsoread.transforms.rules.Series;
import dev.alsoread.transforms.rules.Works;
import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** Lists for a catalogue's pages, under rules that read the project's own type. */
final class Pages {
  private Pages() {}

  record Item(String id, String title, String author, boolean isInStock) implements Serializable {}

  static PCollection<SimilarBook> of(
      PCollection<KV<String, String>> loans, PCollection<Item> items) {
    Rules<Item> rules =
        Rules.of(Item::id)
            .and(Works.by(item -> List.of(item.title(), item.author())))
            .and(MaxPer.of(2, item -> List.of(item.author())))
            .and(Series.inTitle(Item::title))
            .and(OfferWhere.of(Item::isInStock));
    RuleBook ruleBook = items.apply(RuleBook.of(rules));
    return loans
        .apply(GroupByUser.create())
        .apply(CountByWork.of(ruleBook))
        .apply(FanOutByBook.create())
        .apply(SimilarBooks.by(Measure.count()).withRules(ruleBook));
  }
}
