package dev.alsoread.pipelines.internal.jobs;

import dev.alsoread.pipelines.internal.encoding.ResultRow;
import dev.alsoread.pipelines.internal.encoding.ResultShape;
import dev.alsoread.pipelines.internal.joins.JoinKey;
import dev.alsoread.pipelines.internal.joins.JoinSides;
import dev.alsoread.pipelines.internal.joins.MatchTally;
import dev.alsoread.pipelines.internal.ledger.Ledger;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.options.JoinOptions;
import dev.alsoread.pipelines.internal.report.Outcome;
import dev.alsoread.pipelines.internal.wiring.Inputs;
import dev.alsoread.pipelines.internal.wiring.Wiring;
import dev.alsoread.transforms.steps.Refusal;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.JoinKind;
import dev.alsoread.transforms.views.MatchView;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** files → TaggedJoin → rows. */
final class JoinJob implements Job {
  private final JoinKind kind;
  private final long maxKeyBytes;
  private final JoinSides sides;

  JoinJob(JoinOptions options, Inputs inputs) throws IOException {
    kind = JoinKind.valueOf(options.join().toUpperCase(Locale.ROOT));
    if (!kind.makesPairs()) {
      inputs.refuse("with --join=" + options.join(), "lookupColumns", "maxOutputSize");
    }
    maxKeyBytes = Inputs.maxOutputSize(options, true);
    sides = new JoinSides(options, inputs, kind.makesPairs());
  }

  @Override
  public ResultShape table() {
    return sides.table(List.of(), false);
  }

  @Override
  public void build(Wiring wiring) {
    Step<MatchView, Ledger> writer =
        wiring.writer(new JoinedRows(kind, sides.widths(), maxKeyBytes));
    wiring.keep(
        sides.left(wiring).apply(sides.matches(wiring).via(writer.alongside(MatchTally.step()))));
  }

  @Override
  public void review(Outcome outcome, Wiring wiring) {
    sides.review(outcome);
  }

  private record JoinedRows(JoinKind kind, JoinSides.Widths widths, long maxKeyBytes)
      implements Wiring.Rows<MatchView> {
    @Override
    public void emit(MatchView match, ResultRow row, Consumer<ResultRow> out) {
      if (kind.makesPairs() && match.left().totalCount() > 1 && match.right().totalCount() > 1) {
        checkSize(match);
      }
      kind.emit(
          match,
          (left, right) -> out.accept(widths.finish(widths.start(row, match.key()), left, right)));
    }

    private void checkSize(MatchView match) {
      double left = (double) match.left().totalCount();
      double right = (double) match.right().totalCount();
      double bytes =
          left * right * (match.key().length() + 1)
              + right * match.left().totalBytes()
              + left * match.right().totalBytes();
      if (bytes > maxKeyBytes) {
        throw new Refusal(
            "The key "
                + Words.quote(JoinKey.text(match.key()))
                + " is in "
                + Words.number(match.left().totalCount())
                + " rows of the input and "
                + Words.number(match.right().totalCount())
                + " of the lookup. Its pairs alone would be "
                + Words.size((long) bytes)
                + ", which is more than --maxOutputSize allows ("
                + Words.size(maxKeyBytes)
                + "). Nothing was written.\n"
                + "Check --key and --lookupKey, use --join=semi or --pipeline=cogroup, or raise"
                + " --maxOutputSize.");
      }
    }
  }
}
