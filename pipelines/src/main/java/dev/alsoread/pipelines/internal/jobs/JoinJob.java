package dev.alsoread.pipelines.internal.jobs;

import dev.alsoread.pipelines.internal.encoding.ResultShape;
import dev.alsoread.pipelines.internal.joins.JoinSides;
import dev.alsoread.pipelines.internal.joins.MatchTally;
import dev.alsoread.pipelines.internal.joins.PairGuard;
import dev.alsoread.pipelines.internal.ledger.Ledger;
import dev.alsoread.pipelines.internal.options.JoinOptions;
import dev.alsoread.pipelines.internal.report.Outcome;
import dev.alsoread.pipelines.internal.wiring.Inputs;
import dev.alsoread.pipelines.internal.wiring.SizeGuard;
import dev.alsoread.pipelines.internal.wiring.Wiring;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.JoinKind;
import dev.alsoread.transforms.views.MatchView;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** files → TaggedJoin → rows. */
final class JoinJob implements Job {
  /** Keys that repeat on both sides get a warning if they make more than this. */
  private static final long NOTABLE_BYTES = 1 << 30;

  private final JoinKind kind;
  private final long maxKeyBytes;
  private final long notableBytes;
  private final JoinSides sides;

  JoinJob(JoinOptions options, Inputs inputs) throws IOException {
    kind = JoinKind.valueOf(options.join().toUpperCase(Locale.ROOT));
    if (!kind.makesPairs()) {
      inputs.refuse("with --join=" + options.join(), "lookupColumns", "maxOutputSize");
    }
    maxKeyBytes = SizeGuard.limit(options, true);
    notableBytes = options.maxOutputSize() == null ? NOTABLE_BYTES : maxKeyBytes;
    sides = new JoinSides(options, inputs, kind.makesPairs());
  }

  @Override
  public ResultShape table() {
    return sides.table(List.of(), false);
  }

  @Override
  public void build(Wiring wiring) {
    Step<MatchView, Ledger> writer = wiring.writer(rows(kind, sides.widths()));
    if (kind.makesPairs()) {
      writer =
          PairGuard.step(maxKeyBytes, notableBytes, wiring.alarms().add("pairs")).andThen(writer);
    }
    wiring.keep(
        sides.left(wiring).apply(sides.matches(wiring).via(writer.alongside(MatchTally.step()))));
  }

  @Override
  public void review(Outcome outcome, Wiring wiring) {
    sides.review(outcome);
  }

  private static Wiring.Rows<MatchView> rows(JoinKind kind, JoinSides.Widths widths) {
    return (match, row, out) ->
        kind.emit(
            match,
            (left, right) ->
                out.accept(widths.finish(widths.start(row, match.key()), left, right)));
  }
}
