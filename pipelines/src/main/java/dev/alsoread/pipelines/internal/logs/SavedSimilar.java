package dev.alsoread.pipelines.internal.logs;

import dev.alsoread.pipelines.internal.input.Input;
import dev.alsoread.pipelines.internal.input.InputRow;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.report.Outcome;
import dev.alsoread.pipelines.internal.wiring.Inputs;
import dev.alsoread.pipelines.internal.wiring.Wiring;
import dev.alsoread.transforms.LoadNeighbours;
import dev.alsoread.transforms.internal.packed.Slice;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.commons.lang3.math.NumberUtils;

/** A saved similar-books result, read as neighbour lists. */
public record SavedSimilar(Input input) {
  private static final String OPTION = "similar";

  private static final class Longest implements Serializable {
    int rank;
  }

  public static SavedSimilar open(String spec, Inputs inputs) throws IOException {
    return new SavedSimilar(
        inputs.saved(OPTION, spec, List.of("book", "similar_book", "score", "rank")));
  }

  public LoadNeighbours load(Wiring wiring) {
    return LoadNeighbours.parse(
        wiring.splits(input),
        (split, lists) -> {
          Longest longest = new Longest();
          split.read(row -> add(row, lists, longest), longest);
        });
  }

  private static void add(InputRow row, LoadNeighbours.Builder links, Longest longest) {
    Slice book = row.id(0, new Slice());
    Slice neighbour = row.id(1, new Slice());
    float score = NumberUtils.toFloat(row.id(2, new Slice()).toString());
    int rank = NumberUtils.toInt(row.id(3, new Slice()).toString());
    if (book.isEmpty() || neighbour.isEmpty()) {
      row.reject("no book");
    } else if (!(score > 0 && Float.isFinite(score)) || rank < 1) {
      row.reject("the score and the rank must be numbers above 0");
    } else {
      links.add(book, neighbour, score);
      longest.rank = Math.max(longest.rank, rank);
    }
  }

  public void review(Outcome outcome, int neighbours) {
    long longest =
        outcome.account(OPTION).ledger().all(Longest.class).stream()
            .mapToLong(ofSplit -> ofSplit.rank)
            .max()
            .orElse(0);
    if (longest < neighbours) {
      outcome.warn(
          "The lists in --similar have at most "
              + Words.count(longest, "book")
              + ", fewer than --neighbours="
              + neighbours
              + ". Unless it was saved with --top="
              + neighbours
              + " --minShared=1, suggestions will be poorer than from a direct run.");
    }
  }
}
