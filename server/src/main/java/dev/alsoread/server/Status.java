package dev.alsoread.server;

import dev.alsoread.pipelines.internal.jobs.serve.Snapshot;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/**
 * What the server says of itself. A request counts under its route's template, so no id is in it.
 */
final class Status {
  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final Supplier<Snapshot> served;
  private final Histogram requests =
      Histogram.builder()
          .name("alsoread_request_seconds")
          .help("The time from a request's arrival to its reply")
          .labelNames("route", "status")
          .classicOnly()
          .classicUpperBounds(
              0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)
          .withoutExemplars()
          .register(registry);
  private final Counter reloads =
      Counter.builder()
          .name("alsoread_reloads_total")
          .help("How often changed files were loaded or refused")
          .labelNames("outcome")
          .withoutExemplars()
          .register(registry);
  private volatile Reload reload = new Reload("none", null);

  record Health(String status, ModelHealth model, Reload reload) {}

  record ModelHealth(String savedAt, long ageSeconds, int books, Map<String, Test> tests) {}

  record Test(boolean fitted, int cases, int top, double recall, double popularRecall) {}

  record Reload(String outcome, @Nullable String at) {}

  Status(Supplier<Snapshot> served) {
    this.served = served;
    GaugeWithCallback.builder()
        .name("alsoread_model_age_seconds")
        .help("The time since the served model was saved")
        .callback(gauge -> gauge.call((double) ageOf(served.get())))
        .register(registry);
    Stream.of("loaded", "refused").forEach(reloads::initLabelValues);
    JvmMemoryMetrics.builder().register(registry);
    JvmGarbageCollectorMetrics.builder().register(registry);
  }

  private static long ageOf(Snapshot snapshot) {
    return Math.max(0, Duration.between(snapshot.savedAt(), Instant.now()).toSeconds());
  }

  void noteRequest(Route route, int status, long nanos) {
    requests.labelValues(route.template, Integer.toString(status)).observe(nanos / 1e9);
  }

  void noteReload(boolean isLoaded) {
    Reload last = new Reload(isLoaded ? "loaded" : "refused", Instant.now().toString());
    reloads.labelValues(last.outcome).inc();
    reload = last;
  }

  Reply health() {
    Snapshot snapshot = served.get();
    Map<String, Test> tests = new LinkedHashMap<>();
    snapshot
        .summaries()
        .forEach(
            (kind, fit) ->
                tests.put(
                    kind.name().toLowerCase(Locale.ROOT),
                    new Test(
                        fit.isFitted(), fit.users(), fit.top(), fit.recall(), fit.latelyRecall())));
    return Reply.json(
        new Health(
            "ok",
            new ModelHealth(
                snapshot.savedAt().toString(), ageOf(snapshot), snapshot.books(), tests),
            reload));
  }

  Reply metrics() {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try {
      PrometheusTextFormatWriter.create().write(text, registry.scrape());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Reply(
        HttpStatus.OK_200, PrometheusTextFormatWriter.CONTENT_TYPE, text.toByteArray());
  }
}
