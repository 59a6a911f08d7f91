package dev.alsoread.runners.internal.spark;

import dev.alsoread.pipelines.internal.cli.Engine;
import dev.alsoread.pipelines.internal.messages.BadCall;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.beam.runners.spark.SparkContextOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult.State;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** Spark: whatever {@code spark-submit} or {@code --sparkMaster} names, and otherwise embedded. */
public final class SparkEngine implements Engine {
  private static final int UNKNOWN_CLUSTER_CORES = 16;

  private @Nullable JavaSparkContext context;

  @Override
  public String runner() {
    return "SparkRunner";
  }

  @Override
  public Class<SparkContextOptions> options() {
    return SparkContextOptions.class;
  }

  @Override
  public Map<String, String> defaults() {
    return Map.of(
        "runner",
        runner(),
        "sparkMaster",
        "local[*]",
        "storageLevel",
        "MEMORY_AND_DISK",
        "enableSparkMetricSinks",
        "false",
        // Otherwise all that a task sends to a block is one record, and Spark looks at its memory
        // only after every 32 records.
        "preferGroupByKeyToHandleHugeValues",
        "true");
  }

  /** Or each micro-batch would read for only a tenth of its time. */
  @Override
  public Map<String, String> streamDefaults() {
    return Map.of("batchIntervalMillis", "1000", "readTimePercentage", "0.3");
  }

  /** Spark would take up the job of any checkpoint that it finds, with that job's model. */
  @Override
  public Running start(Pipeline pipeline, String folder) {
    pipeline.getOptions().as(SparkContextOptions.class).setCheckpointDir(folder + "/checkpoints");
    CompletableFuture<State> end = CompletableFuture.supplyAsync(pipeline.run()::waitUntilFinish);
    // While the JVM shuts down, Spark may never report the end of a batch under way. Stopping the
    // context ends its tasks; then only a checkpoint that is being written is worth a short wait.
    return new Running(
        end::get,
        () -> {
          stop();
          end.completeOnTimeout(State.CANCELLED, 3, TimeUnit.SECONDS);
        });
  }

  @Override
  public void silence() {
    // Or Spark 4 does so later, and undoes the next line.
    new SparkConf().initializeLogIfNecessary(false);
    Configurator.setRootLevel(Level.OFF);
  }

  private static String master(PipelineOptions options) {
    return System.getProperty(
        "spark.master", options.as(SparkContextOptions.class).getSparkMaster());
  }

  @Override
  public boolean isCluster(PipelineOptions options) {
    return !master(options).matches("local(\\[.*)?");
  }

  @Override
  public boolean isHosted() {
    return "cluster".equals(System.getProperty("spark.submit.deployMode"));
  }

  @Override
  public int prepare(PipelineOptions options, Supplier<Path> scratch, boolean isVerbose) {
    SparkConf conf =
        new SparkConf()
            .setMaster(master(options))
            .setIfMissing("spark.app.name", options.getJobName());
    if (!isVerbose) {
      silence();
      conf.setIfMissing("spark.log.level", "OFF");
    }
    if (isCluster(options)) {
      // In cluster mode, YARN hands the jar out itself.
      if (!isHosted() && !conf.contains("spark.jars")) {
        throw new BadCall(
            "--sparkMaster="
                + master(options)
                + ": executors would lack the code. Build the jar with mvn package -Pspark-runner"
                + " (for Spark 4, -Pspark4-runner), and use spark-submit.");
      }
      // Executors have not registered when the job is planned, so Spark's own count is a guess.
      int cores =
          conf.getInt(
              "spark.cores.max",
              conf.contains("spark.executor.instances")
                  ? conf.getInt("spark.executor.instances", 1)
                      * conf.getInt("spark.executor.cores", 1)
                  : UNKNOWN_CLUSTER_CORES);
      conf.setIfMissing("spark.default.parallelism", Integer.toString(cores));
    } else {
      conf.setIfMissing("spark.ui.enabled", "false")
          .setIfMissing("spark.driver.bindAddress", "127.0.0.1")
          .setIfMissing("spark.driver.host", "127.0.0.1")
          .setIfMissing("spark.local.dir", scratch.get().toString())
          .setIfMissing("spark.shuffle.compress", "false")
          // Or a task that runs out of heap ends the whole process, with no cause given.
          .setIfMissing("spark.executor.killOnFatalError.depth", "0");
    }
    // Each spill's reader keeps all objects since the last reset, by default 100, and ours are
    // large.
    conf.setIfMissing("spark.serializer.objectStreamReset", "1");
    context = new JavaSparkContext(conf.setIfMissing("spark.driver.maxResultSize", "0"));
    SparkContextOptions spark = options.as(SparkContextOptions.class);
    spark.setUsesProvidedSparkContext(true);
    spark.setProvidedSparkContext(context);
    // The context has the real master and the jar. For any other value, Beam would zip the class
    // path's folders into --tempLocation, which it takes for a local folder, and leave them there.
    spark.setSparkMaster("local");
    return context.defaultParallelism();
  }

  @Override
  public String memoryAdvice() {
    return "Lower --blockSize, or give more: JAVA_OPTS=-Xmx8g when embedded, --executor-memory and"
        + " --driver-memory with spark-submit.";
  }

  /** Spark opens the JDK's insides for every process of its own but this one. */
  @Override
  public Optional<String> explain(String messages) {
    return isHosted() && messages.contains("does not export sun.nio.ch")
        ? Optional.of(
            "Spark 3 started the driver without the access to Java that it needs. Nothing was"
                + " published. Give spark-submit --driver-java-options"
                + " --add-opens=java.base/sun.nio.ch=ALL-UNNAMED.")
        : Optional.empty();
  }

  @Override
  public void stop() {
    if (context != null) {
      context.stop();
    }
  }
}
