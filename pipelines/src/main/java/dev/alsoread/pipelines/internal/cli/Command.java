package dev.alsoread.pipelines.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.options.Given;
import dev.alsoread.pipelines.internal.options.InputOptions;
import dev.alsoread.pipelines.internal.places.files.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs one call of the command, and turns every way in which it can end into a message and a code.
 */
public final class Command {
  private static final int DONE = 0;
  private static final int FAILED = 1;
  private static final int BAD_CALL = 2;

  private volatile Engine engine;
  private final OutputStream results;
  private final Messages messages;
  private final Workspace workspace;
  private volatile boolean isRunning;
  private volatile boolean isVerbose;

  private volatile @Nullable Endless endless;
  private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();

  /** Given up when the heap is full, to leave room for cleaning up. */
  @SuppressWarnings("UnusedVariable")
  private volatile byte @Nullable [] reserve = new byte[4 << 20];

  /** A run that goes on until it is stopped. */
  private interface Endless {
    /** Makes it return. False if it has not begun. */
    boolean stop() throws IOException;
  }

  public Command(Engine engine, OutputStream results, PrintStream messages, boolean isTerminal) {
    this.engine = engine;
    this.results = results;
    this.messages = new Messages(messages, isTerminal);
    workspace = new Workspace(this.messages::warn);
  }

  /**
   * For a process of its own: cleans up after a signal, and after any thread runs out of memory.
   */
  public void guardProcess() {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  if (isRunning) {
                    stopEndless();
                    workspace.stop(stage -> messages.fail("Stopped. " + stage + "."));
                  }
                }));
    Thread.setDefaultUncaughtExceptionHandler(this::uncaught);
  }

  /** A signal is how a stream or a server is meant to end, so the code is then the run's own. */
  private void stopEndless() {
    Endless run = endless;
    try {
      if (run != null && run.stop()) {
        Runtime.getRuntime().halt(exitCode.get(1, TimeUnit.MINUTES));
      }
    } catch (IOException | RuntimeException | ExecutionException | TimeoutException e) {
      messages.warn("The job may still be running: " + ExceptionUtils.getRootCauseMessage(e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** An engine may survive the loss of a thread, or wait for it for ever; then this says why. */
  void uncaught(Thread thread, Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      reserve = null;
      try {
        workspace.stop(stage -> messages.fail(Failures.outOfMemory(engine, stage)));
      } finally {
        Runtime.getRuntime().halt(FAILED);
      }
    }
    messages.warn(
        "The thread "
            + Words.quote(thread.getName())
            + " failed: "
            + (isVerbose
                ? ExceptionUtils.getStackTrace(failure)
                : ExceptionUtils.getRootCauseMessage(failure) + ". --verbose shows the details."));
  }

  public int run(List<String> commandLine) {
    exitCode.complete(attempt(commandLine));
    return exitCode.join();
  }

  private int attempt(List<String> commandLine) {
    isRunning = true;
    try (workspace) {
      Arguments arguments = new Arguments(commandLine);
      isVerbose = arguments.isOn("verbose");

      messages.setQuiet(arguments.isOn("quiet"));
      run(arguments);
      return DONE;

    } catch (BadCall e) {
      messages.fail(String.valueOf(e.getMessage()));
      return BAD_CALL;
    } catch (Throwable e) {
      reserve = null;
      if (isVerbose) {
        messages.print(ExceptionUtils.getStackTrace(e));
      }
      messages.fail(Failures.explain(e, engine, workspace.stage()));
      return FAILED;
    } finally {
      isRunning = false;
    }
  }

  private void run(Arguments arguments) throws IOException {
    Optional<JobType> type = arguments.jobType();
    if (arguments.names().contains("help")) {
      results.write(type.map(Help::of).orElseGet(Help::overview).getBytes(UTF_8));
      return;
    }
    if (type.isEmpty()) {
      throw new BadCall("--pipeline is missing.\n\n" + Help.overview().strip());
    }
    engine = arguments.engine(engine);
    try {
      PipelineOptions runner = arguments.runnerOptions(type.get(), engine);
      Given given = arguments.options(type.get());
      Run run =
          new Run(
              type.get(),
              (InputOptions) given.as(type.get().options()),
              runner,
              engine,
              workspace,
              messages);
      if (type.get() == JobType.LIVE) {
        LiveRun live = new LiveRun(run);
        endless = live::stop;
        live.execute(given, results);
      } else if (type.get() == JobType.SERVE) {
        ServeRun serve = new ServeRun(run);
        endless = serve::stop;
        serve.execute(given, results);
      } else {
        run.execute(given, results);
      }
    } catch (OutOfMemoryError | RuntimeException e) {
      reserve = null;
      throw e;
    } finally {
      messages.stopProgress();
      engine.stop();
    }
  }
}
