package dev.alsoread.pipelines.internal.cli;

import static java.util.stream.Collectors.joining;

import dev.alsoread.pipelines.internal.storage.Faults;
import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Finds the cause and the fix in whatever an engine has wrapped a failure in. */
final class Failures {
  private Failures() {}

  /** Engines pass some of a worker's exceptions on only as text, so this reads the text. */
  static String explain(Throwable failure, Engine engine) {
    List<Throwable> chain = ExceptionUtils.getThrowableList(failure);
    String messages = chain.stream().map(Throwable::toString).collect(joining("\n\tat "));
    for (Throwable cause : chain) {
      if (cause instanceof Refusal) {
        return String.valueOf(cause.getMessage());
      }
    }
    Matcher refusal =
        Pattern.compile(
                Pattern.quote(Refusal.class.getName()) + ": (?!dev\\.alsoread)(.*?)(\n\tat |\\z)",
                Pattern.DOTALL)
            .matcher(messages);
    if (refusal.find()) {
      return refusal.group(1);
    }
    if (messages.contains("OutOfMemoryError")) {
      return outOfMemory(engine);
    }
    if (messages.matches(
        "(?s).*(No space left on device|Disk quota exceeded|File too"
            + " large|QuotaExceededException).*")) {
      return "The disk is full, or the limit on a file's size was reached. Nothing was published."
          + " Free some space where the output, --tempLocation and TMPDIR are: a run needs"
          + " about twice the result's size.";
    }
    // Hadoop, which Flink and Spark load too, calls a method that Java 23 switched off.
    if (messages.contains("UnsupportedOperationException: getSubject")) {
      return "This Java is too new for Flink, Spark and HDFS. Nothing was published. Set JAVA_HOME"
          + " to Java 17.";
    }
    Throwable root = chain.get(chain.size() - 1);
    return engine
        .explain(messages)
        .orElseGet(
            () ->
                (root instanceof IOException fault
                        ? (fault instanceof FileSystemException file
                                ? file.getFile() + ": "
                                : "A file operation failed: ")
                            + Faults.describe(fault)
                        : "The run failed: " + root.toString().lines().findFirst().orElse(""))
                    + ". Nothing was published; --verbose shows the details.");
  }

  static String outOfMemory(Engine engine) {
    return "Out of memory. Nothing was published. " + engine.memoryAdvice();
  }
}
