package dev.alsoread.pipelines.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.alsoread.pipelines.internal.domain.Inputs;
import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.jobs.live.LiveJob;
import dev.alsoread.pipelines.internal.jobs.live.LiveOptions;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.options.Given;
import dev.alsoread.pipelines.internal.places.files.Location;
import dev.alsoread.pipelines.internal.places.files.Scratch;
import dev.alsoread.pipelines.internal.places.files.StoreSettings;
import dev.alsoread.pipelines.internal.places.files.Workspace;
import dev.alsoread.pipelines.internal.places.staging.Ledger;
import dev.alsoread.pipelines.internal.places.staging.Staging;
import dev.alsoread.pipelines.internal.publish.OutputPlan;
import dev.alsoread.pipelines.internal.publish.report.Outcome;
import dev.alsoread.pipelines.internal.tables.read.Input;
import dev.alsoread.pipelines.internal.tables.read.Rejects;
import dev.alsoread.pipelines.internal.tables.read.RowAccount;
import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.beam.sdk.Pipeline;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** A run that publishes as it goes: a stream until it is stopped, or a file's replay. */
final class LiveRun {
  private final Run run;
  private final LiveOptions options;
  private final Engine engine;
  private final Workspace workspace;
  private final Messages messages;
  private volatile Engine.@Nullable Running job;
  private volatile boolean isStopped;

  LiveRun(Run run) {
    this.run = run;
    options = (LiveOptions) run.options();
    engine = run.engine();
    workspace = run.workspace();
    messages = run.messages();
  }

  void execute(Given given, OutputStream standardOutput) throws IOException {
    StoreSettings.setUp(run.runner(), options.s3Endpoint());
    Inputs inputs = new Inputs(options, given);
    LiveJob live = (LiveJob) run.type().create(options, inputs);
    if (LiveJob.isStream(options.input())) {
      stream(live, inputs, given);
    } else {
      replay(live, inputs, given, standardOutput);
    }
  }

  private void replay(LiveJob live, Inputs inputs, Given given, OutputStream standardOutput)
      throws IOException {
    Outputs outputs = new Outputs(run.type(), live, options, inputs, workspace, standardOutput);
    Staging staging = outputs.staging(run.runner().getTempLocation(), false);
    inputs.fetch(staging);
    run.announce(given, inputs);
    Wiring wiring = new Wiring(Pipeline.create(), 1, staging, outputs.plan(), outputs.rejects());
    PrintStream out = new PrintStream(standardOutput, false, UTF_8);
    long[] lists = {0};
    Runnable replay =
        live.replay(
            wiring,
            list -> {
              out.writeBytes(ArrayUtils.add(list, (byte) '\n'));
              if (out.checkError()) {
                throw new Refusal("Standard output takes no more, after " + lists[0] + " lists.");
              }
              lists[0]++;
            });
    review(live, inputs, wiring);
    workspace.reach(Workspace.Stage.STREAMING);
    replay.run();
    Outcome outcome = outcome(inputs.all(), wiring);
    RowAccount input = outcome.account("input");
    input.describeDoubts().forEach(messages::warn);
    if (input.bad() > 0) {
      messages.warn(input.describeBadRows(input.bad()) + RowReview.whereAllAre(options));
    }
    workspace.commit(null, outputs.prepareAccounts(outcome));
    if (input.good() == 0) {
      throw new Refusal("No row of --input is a reading. Check its layout and its columns.");
    }
    outcome.lines().forEach(messages::note);
    messages.note("Wrote " + Words.count(lists[0], "list") + " to standard output.");
  }

  private void stream(LiveJob live, Inputs inputs, Given given) throws IOException {
    Staging staging = staging();
    boolean goesOn = false;
    try {
      int parallelism = engine.prepare(run.runner(), run::localFolder, options.verbose());
      inputs.fetch(staging);
      run.announce(given, inputs);
      Pipeline pipeline = Pipeline.create(run.runner());
      Wiring wiring =
          new Wiring(
              pipeline, parallelism, staging, OutputPlan.ofMessages(live.table()), Rejects.NONE);
      live.setRecovery(
          engine.prepareRecovery(run.runner(), staging.folder().path(), run::localFolder));
      live.build(wiring);
      review(live, inputs, wiring).lines().forEach(messages::note);
      int erased = live.eraseForgottenLists(wiring);
      if (erased > 0) {
        messages.note("--withoutUsers erased " + Words.count(erased, "list") + " from the output.");
      }
      workspace.reach(Workspace.Stage.SENDING);
      Engine.Running running = engine.start(pipeline, staging.folder().path());
      // A host may start this process again, and then finds the job as it was.
      goesOn = engine.isDetached() || engine.isHosted();
      job = goesOn ? null : running;
      messages.note("Sending lists to " + options.output() + " until the job is stopped.");
      if (goesOn) {
        messages.note("Remove " + staging.folder() + " when the job has ended.");
      }
      if (!engine.isDetached()) {
        await(running);
        messages.note("Stopped.");
      }
    } finally {
      if (!goesOn) {
        staging.folder().deleteTree();
      }
    }
  }

  /**
   * On a cluster, the job may outlive this process, so its folder is not one of the workspace's.
   */
  private Staging staging() throws IOException {
    String spec = run.runner().getTempLocation();
    if (spec == null && engine.isCluster(run.runner())) {
      throw new BadCall(
          "On a cluster, workers read the model from a staging folder that they share with this"
              + " machine. Give --tempLocation=FOLDER.");
    }
    Location parent =
        spec == null ? workspace.temporary().folder() : Location.of("tempLocation", spec);
    Location folder = parent.child("alsoread-live-" + UUID.randomUUID());
    folder.child(Scratch.MARKER).write().close();
    return new Staging(folder);
  }

  /** Judges all that is read before the first reading. */
  private Outcome review(LiveJob live, Inputs inputs, Wiring wiring) throws IOException {
    Outcome outcome = outcome(inputs.all().subList(1, inputs.all().size()), wiring);
    Run.describeChange(inputs).ifPresent(outcome::fail);
    new RowReview(options, outcome).reviewEach("");
    live.review(outcome, wiring);
    outcome.warnings().forEach(messages::warn);
    String failure = outcome.failure();
    if (failure != null) {
      throw new Refusal(failure);
    }
    return outcome;
  }

  private Outcome outcome(List<Input> read, Wiring wiring) throws IOException {
    List<RowAccount> accounts = new ArrayList<>();
    for (Input input : read) {
      accounts.add(input.account(wiring.staging()));
    }
    return new Outcome("live", engine.runner(), "", wiring.plan(), accounts, Ledger.of());
  }

  private void await(Engine.Running running) {
    try {
      running.await().call();
    } catch (Exception e) {
      if (!isStopped) {
        throw new IllegalStateException(e);
      }
    }
  }

  /** Cancels the job, so that {@link #execute} returns. False if there is none to cancel. */
  boolean stop() throws IOException {
    Engine.Running running = job;
    if (running != null) {
      isStopped = true;
      running.cancel().close();
    }
    return running != null;
  }
}
