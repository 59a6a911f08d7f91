package dev.alsoread.pipelines.internal.jobs;

import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.domain.logs.IdList;
import dev.alsoread.pipelines.internal.domain.logs.Log;
import dev.alsoread.pipelines.internal.domain.lookups.BookLookup;
import dev.alsoread.pipelines.internal.domain.lookups.Overlaps;
import dev.alsoread.pipelines.internal.options.SuggestionOptions;
import dev.alsoread.transforms.Recommend;
import dev.alsoread.transforms.Shelves;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What recommend and evaluate share: Recommend's settings, exclusions, candidates and rules. */
public final class Suggesting {
  private final SuggestionOptions options;
  private final @Nullable Log exclude;
  private final @Nullable IdList candidates;
  private @Nullable Shelves exclusions;

  public Suggesting(SuggestionOptions options, Log log) throws IOException {
    this.options = options;
    exclude = log.sideLog("exclude", options.exclude());
    candidates = log.bookList("candidates", options.candidates());
  }

  public Recommend configure(Recommend plain, BookLookup lookup, Wiring wiring) {
    Recommend recommend =
        plain
            .withTop(options.top())
            .withRepeats(Settings.repeats(options))
            .withNeighbours(options.neighbours())
            .withMinShared(options.minShared())
            .withBlockSize(options.blockSize())
            .withFolder(wiring.modelFolder());
    if (exclude != null) {
      exclusions = exclusions == null ? exclude.shelves(wiring) : exclusions;
      recommend = recommend.withExclusions(exclusions);
    }
    recommend = lookup.hasRules() ? recommend.withRules(lookup.ruleBook(wiring)) : recommend;
    return candidates == null ? recommend : recommend.withCandidates(candidates.read(wiring));
  }

  /** Checks the side files that {@link #configure} has read. */
  public void check(Overlaps overlaps) {
    if (exclusions != null) {
      overlaps.ofLog("exclude", exclusions);
    }
    overlaps.ofBooks(candidates);
  }
}
