package dev.alsoread.pipelines.internal.cli;

import static java.util.Objects.requireNonNullElse;

import dev.alsoread.pipelines.internal.domain.Inputs;
import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.jobs.fit.RefitOptions;
import dev.alsoread.pipelines.internal.jobs.serve.HttpServer;
import dev.alsoread.pipelines.internal.jobs.serve.ServeJob;
import dev.alsoread.pipelines.internal.jobs.serve.ServeOptions;
import dev.alsoread.pipelines.internal.jobs.serve.Snapshot;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.options.Given;
import dev.alsoread.pipelines.internal.places.files.Location;
import dev.alsoread.pipelines.internal.places.files.Scratch;
import dev.alsoread.pipelines.internal.places.files.StoreSettings;
import dev.alsoread.pipelines.internal.places.files.Workspace;
import dev.alsoread.pipelines.internal.places.staging.Ledger;
import dev.alsoread.pipelines.internal.places.staging.Staging;
import dev.alsoread.pipelines.internal.publish.report.Outcome;
import dev.alsoread.pipelines.internal.tables.read.Input;
import dev.alsoread.pipelines.internal.tables.read.RowAccount;
import dev.alsoread.transforms.Recommender;
import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.io.OutputStream;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run that answers requests until it is stopped, and takes up changed files as it goes. */
final class ServeRun {
  private static final long POLL_MILLIS = 1_000;
  private static final List<String> OF_USERS =
      List.of("model", "input", "history", "exclude", "withoutUsers");
  private static final List<String> WATCHED =
      Stream.concat(OF_USERS.stream(), Stream.of("lookup", "candidates")).toList();

  private final Run run;
  private final Messages messages;
  private final CountDownLatch stopped = new CountDownLatch(1);
  private volatile boolean isServing;

  /** A new stock file does not make the model and the history be read again. */
  private @Nullable Recommender withUsers;

  private List<String> versionsOfUsers = List.of();

  ServeRun(Run run) {
    this.run = run;
    messages = run.messages();
  }

  void execute(Given asked, OutputStream standardOutput) throws IOException {
    ServeOptions options = asked.as(ServeOptions.class);
    HttpServer server =
        ServiceLoader.load(HttpServer.class, ServeRun.class.getClassLoader())
            .findFirst()
            .orElseThrow(
                () ->
                    new BadCall(
                        "This build has no server. Leave --runner out, or use the package for the"
                            + " Direct runner. To fit on a cluster, run --pipeline=fit there and"
                            + " give its --model."));
    asked.prefer("history", "input");
    if (options.history() != null) {
      asked.refuse("with --history", "input");
    }
    if (options.model() == null && options.input().isEmpty()) {
      throw new BadCall(
          "--model is missing. Give a saved --model=FOLDER, or an --input=PATH to fit on.");
    }
    StoreSettings.setUp(run.runner(), options.s3Endpoint());
    messages.hideRows();
    Location scratch = run.workspace().temporary().folder();
    Given given =
        options.model() == null ? fit(asked, scratch.child("model"), standardOutput) : asked;
    List<String> served = FileVersions.of(given, WATCHED);
    Snapshot first = load(given, scratch, true);
    String token = requireNonNullElse(System.getenv("ALSOREAD_TOKEN"), "").strip();
    boolean isMade = token.isEmpty();
    token = isMade ? newToken() : token;
    int port = server.start(options.host(), options.port(), token, first);
    try {
      isServing = true;
      if (isMade) {
        messages.print("ALSOREAD_TOKEN is unset, so the token for users' lists is " + token);
      }
      String host = options.host().contains(":") ? "[" + options.host() + "]" : options.host();
      messages.print("Serving on http://" + host + ":" + port + "/");
      watch(given, scratch, served, server);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      server.stop();
    }
    messages.note("Stopped.");
  }

  private static String newToken() {
    byte[] bytes = new byte[24];
    new SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  /** Returns the options with the new model. */
  private Given fit(Given given, Location folder, OutputStream standardOutput) throws IOException {
    Given toFolder = given.with("output", folder + "/");
    new Run(
            JobType.FIT,
            toFolder.as(RefitOptions.class),
            run.runner(),
            run.engine(),
            run.workspace(),
            messages)
        .execute(toFolder, standardOutput);
    run.workspace().reach(Workspace.Stage.WORKING);
    return given.with("model", folder.path());
  }

  /** Files are read once they have stopped changing, so that half an export is not taken up. */
  private void watch(Given given, Location scratch, List<String> served, HttpServer server)
      throws InterruptedException {
    List<String> seen = served;
    while (!stopped.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
      List<String> now = FileVersions.of(given, WATCHED);
      if (now.equals(seen) && !now.equals(served)) {
        served = now;
        reload(given, scratch, server);
      }
      seen = now;
    }
  }

  private void reload(Given given, Location scratch, HttpServer server) {
    try {
      server.replace(load(given, scratch, false));
      messages.note("Took up the changed files.");
    } catch (IOException | RuntimeException e) {
      server.noteRefusal();
      // What is quoted may be a row with its user.
      String cause =
          (e instanceof BadCall
                  ? String.valueOf(e.getMessage())
                  : Failures.explain(e, run.engine(), Workspace.Stage.WORKING))
              .lines()
              .findFirst()
              .orElse("");
      messages.print(
          "Warning: The changed files were refused, and the old ones go on serving. "
              + cause.replaceAll("(?<!\\w)'.*'", "'…'"));
    }
    System.gc(); // Only a collection unmaps the lists that are no longer served.
  }

  private Snapshot load(Given given, Location scratch, boolean isFirst) throws IOException {
    Staging staging = new Staging(scratch.child("load"));
    staging.folder().child(Scratch.MARKER).write().close();
    try {
      List<String> versions = FileVersions.of(given, OF_USERS);
      Given own = given.copy();
      ServeOptions options = own.as(ServeOptions.class);
      Inputs inputs = new Inputs(options, own);
      ServeJob job = new ServeJob(options, inputs);
      inputs.fetch(staging);
      if (isFirst) {
        run.announce(own, inputs);
      }
      Wiring wiring = Wiring.ofThisProcess(job.table(), staging);
      boolean isKept = withUsers != null && versions.equals(versionsOfUsers);
      Recommender users = withUsers != null && isKept ? withUsers : job.withUsers(wiring);
      Snapshot snapshot = job.snapshot(users, wiring);
      review(options, inputs, wiring, isKept);
      withUsers = users;
      versionsOfUsers = versions;
      return snapshot;
    } finally {
      staging.folder().deleteTree();
    }
  }

  private void review(ServeOptions options, Inputs inputs, Wiring wiring, boolean areUsersKept)
      throws IOException {
    List<RowAccount> accounts = new ArrayList<>();
    for (Input input : inputs.all()) {
      accounts.add(input.account(wiring.staging()));
    }
    Outcome outcome =
        new Outcome("serve", run.engine().runner(), "", wiring.plan(), accounts, Ledger.of());
    Run.describeChange(inputs).ifPresent(outcome::fail);
    new RowReview(options, outcome).reviewEach("");
    for (RowAccount account : accounts) {
      boolean isLog = List.of("input", "history").contains(account.option());
      if (account.good() == 0
          && (isLog ? !areUsersKept : account.option().matches("lookup|candidates"))) {
        outcome.fail(String.valueOf(account.input().noRows().getMessage()));
      }
    }
    outcome.warnings().forEach(messages::warn);
    String failure = outcome.failure();
    if (failure != null) {
      throw new Refusal(Messages.withoutRows(failure));
    }
  }

  /** Makes {@link #execute} return. False if it is not serving yet. */
  boolean stop() {
    stopped.countDown();
    return isServing;
  }
}
