package dev.alsoread.runners.internal.direct;

import dev.alsoread.pipelines.internal.cli.Engine;
import dev.alsoread.pipelines.internal.messages.BadCall;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.sdk.options.PipelineOptions;

/** Beam's Direct runner, without the checks that it makes for testing. */
public final class DirectEngine implements Engine {

  @Override
  public String runner() {
    return "DirectRunner";
  }

  @Override
  public Map<String, String> defaults() {
    return Map.of(
        "runner",
        runner(),
        "enforceImmutability",
        "false",
        "enforceEncodability",
        "false",
        "targetParallelism",
        Integer.toString(Runtime.getRuntime().availableProcessors()));
  }

  @Override
  public int prepare(PipelineOptions options, Supplier<Path> scratch, boolean isVerbose) {
    int threads = options.as(DirectOptions.class).getTargetParallelism();
    if (threads < 1) {
      throw new BadCall("--targetParallelism=" + threads + " must be 1 or more.");
    }
    return threads;
  }

  @Override
  public String memoryAdvice() {
    return "The Direct runner keeps all data in the heap. Use --runner=FlinkRunner, which spills to"
        + " disk, or give it more, as with JAVA_OPTS=-Xmx8g.";
  }
}
