package dev.alsoread.pipelines.internal.cli;

import dev.alsoread.pipelines.internal.input.Account;
import dev.alsoread.pipelines.internal.input.Input;
import dev.alsoread.pipelines.internal.jobs.Job;
import dev.alsoread.pipelines.internal.jobs.JobType;
import dev.alsoread.pipelines.internal.ledger.Staging;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.options.InputOptions;
import dev.alsoread.pipelines.internal.report.Outcome;
import dev.alsoread.pipelines.internal.storage.Location;
import dev.alsoread.pipelines.internal.storage.Workspace;
import dev.alsoread.pipelines.internal.wiring.Inputs;
import dev.alsoread.pipelines.internal.wiring.Wiring;
import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;

/** One run of a pipeline: open, check, run, review, publish. */
record Run(
    JobType type,
    InputOptions options,
    PipelineOptions runner,
    Engine engine,
    Workspace workspace,
    Messages messages) {

  void execute(Set<String> given, OutputStream standardOutput) throws IOException {
    Location.setUp(runner);
    Inputs inputs = new Inputs(options, given);
    Job job = type.create(options, inputs);
    Outputs outputs = new Outputs(type, job, options, inputs, workspace, standardOutput);
    boolean isCluster = engine.isCluster(runner);
    Staging staging = outputs.staging(runner.getTempLocation(), isCluster);
    int parallelism = engine.prepare(runner, this::localFolder, options.verbose());
    inputs.tables().forEach(input -> messages.note(input.describe()));
    inputs.idLists().forEach(list -> messages.note(list.describe()));

    messages.startProgress();
    if (isCluster) {
      messages.setStage("Running on the cluster");
    }

    Wiring wiring =
        new Wiring(
            Pipeline.create(runner),
            parallelism,
            staging,
            outputs.plan(),
            options.rejects() != null);
    job.build(wiring);

    Duration prepared = messages.elapsed();
    PipelineResult.State state = wiring.run().waitUntilFinish();
    if (state != PipelineResult.State.DONE) {
      throw new Refusal("The job ended as " + state + ". Nothing was published.");
    }

    Outcome outcome = review(job, wiring, inputs, outputs, staging);
    outcome.time("prepare", prepared);
    outcome.time("pipeline", messages.elapsed().minus(prepared));
    publish(outcome, outputs, staging);
  }

  private Path localFolder() {
    try {
      return workspace.temporary().folder().local();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Outcome review(Job job, Wiring wiring, Inputs inputs, Outputs outputs, Staging staging)
      throws IOException {
    List<Account> accounts = new ArrayList<>();
    for (Input input : inputs.tables()) {
      accounts.add(input.account(staging));
    }
    Outcome outcome =
        new Outcome(
            type.toString(),
            engine.runner(),
            outputs.isStandardOutput() ? "standard output" : String.valueOf(options.output()),
            wiring.plan(),
            accounts,
            wiring.result(accounts));
    accounts.forEach(account -> reviewRows(account, outcome));
    if (accounts.get(0).good() == 0) {
      outcome.fail(String.valueOf(inputs.tables().get(0).noRows().getMessage()));
    } else if (accounts.get(0).used() == 0) {
      outcome.warn("No row passes --where.");
    }
    job.review(outcome, wiring);
    wiring.plan().checkSize(outcome.written().bytes());
    return outcome;
  }

  private void reviewRows(Account account, Outcome outcome) {
    String advice =
        options.rejects() == null
            ? "\n  --rejects=FILE saves them all."
            : "\n  All are in " + options.rejects() + ".";
    if (account.hasTooManyBadRows(options.maxBadRows())) {
      outcome.fail(
          account.describeBadRows()
              + advice
              + "\n"
              + "That is too many, so nothing was written. Mend the file or the layout options, or"
              + " set a limit with --maxBadRows=N.");
    } else if (account.bad() > 0) {
      outcome.warn(account.describeBadRows() + advice);
    }
    if (account.ragged() > 0) {
      outcome.say(
          "In --"
              + account.option()
              + ", "
              + Words.count(account.ragged(), "row")
              + " with another number of fields got padded or cut.");
    }
    account.describeSuspectQuotes().ifPresent(outcome::warn);
  }

  private void publish(Outcome outcome, Outputs outputs, Staging staging) throws IOException {
    Duration finished = messages.elapsed();
    messages.setStage("Merging");
    if (outputs.isStandardOutput()) {
      messages.stopProgress(); // It would be mixed with the rows.
    }
    String failure = outcome.failure();
    List<Workspace.Commit> commits = new ArrayList<>();
    if (failure == null) {
      commits.add(outputs.prepareResult(outcome, staging));
    }
    outcome.time("merge", messages.elapsed().minus(finished));
    outcome.time("total", messages.elapsed());
    commits.addAll(outputs.prepareAccounts(outcome));
    workspace.commit(commits);
    messages.stopProgress();
    if (failure != null) {
      throw new Refusal(failure);
    }
    outcome.warnings().forEach(messages::warn);
    outcome.lines().forEach(messages::note);
    messages.note(
        outcome.describeOutput()
            + String.format(Locale.ROOT, " in %.1f s.", messages.elapsed().toMillis() / 1000.0));
  }
}
