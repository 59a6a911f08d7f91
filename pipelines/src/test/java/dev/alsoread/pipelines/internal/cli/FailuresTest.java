package dev.alsoread.pipelines.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.stringContainsInOrder;

import dev.alsoread.pipelines.TestEngine;
import dev.alsoread.pipelines.internal.storage.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class FailuresTest {

  @Test
  void tooNewAJavaIsNamed() {
    Throwable failure =
        new IllegalStateException(
            "Pipeline execution failed",
            new UnsupportedOperationException("getSubject is not supported"));
    assertThat(
        Failures.explain(failure, new TestEngine(), Workspace.Stage.WORKING),
        containsString("Set JAVA_HOME to Java 17"));
  }

  @Test
  void anotherThreadsFailureIsShown() {
    ByteArrayOutputStream err = new ByteArrayOutputStream();

    new Command(
            new TestEngine(),
            OutputStream.nullOutputStream(),
            new PrintStream(err, true, UTF_8),
            false)
        .uncaught(new Thread("mailer"), new IllegalStateException("no stamp"));

    assertThat(err.toString(UTF_8), stringContainsInOrder("Warning", "'mailer'", "no stamp"));
  }
}
