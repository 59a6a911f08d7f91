package dev.alsoread.pipelines.internal.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.alsoread.pipelines.internal.input.Account;
import dev.alsoread.transforms.MatchCounts;
import java.io.IOException;
import java.io.OutputStream;

/** The JSON of {@code --summary}. */
public final class Summary {
  /** How every summary starts. */
  public static final String SIGNATURE = "{\n  \"alsoread\" :";

  private Summary() {}

  public static void write(Outcome outcome, OutputStream out) throws IOException {
    ObjectMapper json = new ObjectMapper();
    ObjectNode root =
        json.createObjectNode()
            .put("alsoread", 1)
            .put("pipeline", outcome.pipeline)
            .put("runner", outcome.runner)
            .put("status", outcome.failure() == null ? "done" : "failed")
            .put("failure", outcome.failure());
    ObjectNode inputs = root.putObject("inputs");
    for (Account account : outcome.accounts) {
      ObjectNode input =
          inputs
              .putObject(account.option())
              .put("path", account.input().source().spec())
              .put("files", account.input().source().entries().size())
              .put("layout", account.input().describeLayout());
      input.put("anonymous", account.anonymous());
      account.counts().forEach(input::put);
    }
    outcome.figures.forEach(root.putObject("counts")::put);
    if (outcome.matches != null) {
      MatchCounts matches = outcome.matches.counts();
      ObjectNode join = root.putObject("matches").put("rate", matches.rate());
      join.putObject("input")
          .put("matched", matches.leftMatched())
          .put("unmatched", matches.leftUnmatched());
      join.putObject("lookup")
          .put("matched", matches.rightMatched())
          .put("unmatched", matches.rightUnmatched());
    }
    if (outcome.failure() == null) {
      root.putObject("output")
          .put("path", outcome.output)
          .put("format", outcome.plan.format().toString())
          .put("rows", outcome.written().rows());
    }
    outcome.warnings().forEach(root.putArray("warnings")::add);
    outcome.seconds.forEach(root.putObject("seconds")::put);
    out.write(json.writerWithDefaultPrettyPrinter().writeValueAsBytes(root));
    out.write('\n');
  }
}
