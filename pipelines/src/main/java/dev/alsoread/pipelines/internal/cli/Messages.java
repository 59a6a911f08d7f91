package dev.alsoread.pipelines.internal.cli;

import static java.util.Objects.requireNonNullElse;

import dev.alsoread.pipelines.internal.domain.WorkerWarnings;
import dev.alsoread.pipelines.internal.messages.Progress;
import dev.alsoread.pipelines.internal.messages.Secrets;
import dev.alsoread.pipelines.internal.messages.Words;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** Standard error: notes, warnings and, for a run that takes a while, its progress. */
final class Messages {
  private static final long TERMINAL_MILLIS = 250;
  private static final long PLAIN_MILLIS = 10_000;
  private static final long ALARM_MILLIS = 500;

  private final PrintStream out;
  private final boolean isTerminal;
  private final long started = System.nanoTime();
  private final Timer timer = new Timer("progress", true);
  private final Set<String> warned = new HashSet<>();
  private boolean isQuiet;
  private boolean hidesRows;
  private boolean showsStatus;
  private boolean isOver;
  private volatile @Nullable String stage;

  Messages(PrintStream out, boolean isTerminal) {
    this.out = out;
    this.isTerminal = isTerminal;
  }

  void setQuiet(boolean quiet) {
    isQuiet = quiet;
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - started);
  }

  void note(String text) {
    if (!isQuiet) {
      print(text);
    }
  }

  /** Each is printed once, however often it is given. */
  synchronized void warn(String text) {
    if (warned.add(text)) {
      print("Warning: " + (hidesRows ? withoutRows(text) : text));
    }
  }

  /** From now on, warnings quote no row and name no user, since a server's log is widely read. */
  synchronized void hideRows() {
    hidesRows = true;
  }

  /** Rows and users are listed on indented lines. */
  static String withoutRows(String text) {
    return text.replaceAll("(; the first( are)?)?:?(\n  .*)+", ".").replace("..", ".");
  }

  /** Prints the warnings that workers raise, for as long as progress is shown. */
  void watch(WorkerWarnings alarms) {
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            try {
              alarms.poll().forEach(Messages.this::warn);
            } catch (IOException e) {
              // They are asked for again at the end of the run, where this is reported.
            }
          }
        },
        ALARM_MILLIS,
        ALARM_MILLIS);
  }

  /** The last word: nothing is printed after it. */
  synchronized void fail(String text) {
    print("alsoread: " + text);
    isOver = true;
  }

  /** Users' text may hold escape sequences, which a terminal would obey. */
  synchronized void print(String text) {
    clearStatus();
    if (!isOver) {
      out.println(Secrets.hide(text).replaceAll("[\\p{Cc}&&[^\n\t]]", "\uFFFD"));
    }
  }

  void startProgress() {
    Progress.READ.set(0);
    Progress.WRITTEN.set(0);
    long period = isTerminal ? TERMINAL_MILLIS : PLAIN_MILLIS;
    if (!isQuiet) {
      timer.schedule(
          new TimerTask() {
            @Override
            public void run() {
              showProgress();
            }
          },
          Math.max(2_000, period),
          period);
    }
  }

  /** Names a stage that the workers' counters do not tell. */
  void setStage(String name) {
    stage = name;
  }

  private synchronized void showProgress() {
    long read = Progress.READ.get();
    long written = Progress.WRITTEN.get();
    String now =
        requireNonNullElse(
            stage,
            Progress.READERS.get() > 0
                ? "Reading"
                : written > 0 ? "Writing" : read > 0 ? "Computing" : "Starting");
    String status =
        now
            + ": "
            + (read > 0 ? Words.count(read, "row") + " read, " : "")
            + (written > 0 ? Words.number(written) + " written, " : "")
            + elapsed().toSeconds()
            + " s";
    if (isTerminal && !isOver && !isQuiet) {
      out.print("\r\033[K" + status);
      showsStatus = true;
    } else {
      note(status);
    }
  }

  synchronized void stopProgress() {
    timer.cancel();
    clearStatus();
  }

  private void clearStatus() {
    if (showsStatus) {
      out.print("\r\033[K");
      showsStatus = false;
    }
  }
}
