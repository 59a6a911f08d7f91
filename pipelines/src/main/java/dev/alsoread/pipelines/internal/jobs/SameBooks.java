package dev.alsoread.pipelines.internal.jobs;

import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.domain.logs.Log;
import dev.alsoread.pipelines.internal.domain.lookups.BookLookup;
import dev.alsoread.pipelines.internal.domain.lookups.Overlaps;
import dev.alsoread.pipelines.internal.domain.lookups.Titles;
import dev.alsoread.transforms.MatchCounts;
import dev.alsoread.transforms.Recommender;
import dev.alsoread.transforms.steps.Refusal;
import dev.alsoread.transforms.views.Text;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** For a model that is opened in this process: refuses files of other books than its own. */
public final class SameBooks {
  private static final int SAMPLED_ROWS = 100_000;

  private final List<String> known;

  public SameBooks(Recommender model) {
    known = model.books();
  }

  public void require(BookLookup lookup, Titles titles) {
    if (lookup.isGiven()) {
      require(
          "lookup",
          known.stream().filter(book -> titles.has(Text.of(book))).count(),
          titles.size());
    }
  }

  public void require(@Nullable Log log, Wiring wiring) {
    if (log != null) {
      require(log.option(), log.firstBooks(SAMPLED_ROWS, wiring.staging()));
    }
  }

  public void require(String option, Set<String> books) {
    require(option, known.stream().filter(books::contains).count(), books.size());
  }

  private void require(String option, long shared, long books) {
    if (Overlaps.areApart(new MatchCounts(shared, books - shared, shared, known.size() - shared))) {
      throw new Refusal(
          "--model knows next to none of the books in --"
              + option
              + ". Check that it was fitted on them, that the right column is read"
              + (option.equals("lookup") ? " (--lookupKey)" : "")
              + ", and that ids are spelled alike (see --bookIds).");
    }
  }
}
