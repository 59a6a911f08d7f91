package dev.alsoread.pipelines;

import dev.alsoread.pipelines.internal.cli.Engine;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.sdk.options.PipelineOptions;

/** The Direct runner with three workers, so that work is divided even on one core. */
public class TestEngine implements Engine {

  @Override
  public String runner() {
    return "DirectRunner";
  }

  @Override
  public Class<DirectOptions> options() {
    return DirectOptions.class;
  }

  @Override
  public Map<String, String> defaults() {
    return Map.of("enforceImmutability", "false", "enforceEncodability", "false");
  }

  @Override
  public Map<String, String> streamDefaults() {
    return Map.of();
  }

  @Override
  public int prepare(PipelineOptions options, Supplier<Path> scratch, boolean isVerbose) {
    return 3;
  }

  @Override
  public String memoryAdvice() {
    return "";
  }
}
