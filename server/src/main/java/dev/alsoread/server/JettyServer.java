package dev.alsoread.server;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.alsoread.pipelines.internal.jobs.serve.HttpServer;
import dev.alsoread.pipelines.internal.jobs.serve.Snapshot;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.transforms.steps.Refusal;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.server.handler.SizeLimitHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.NanoTime;
import org.eclipse.jetty.util.component.LifeCycle;
import org.jspecify.annotations.Nullable;

/** Puts the {@link Api} on a socket, within the {@link Limits}. */
public final class JettyServer implements HttpServer {
  /** Longer than balancers usually keep a connection, so that they close it first. */
  private static final Duration KEEP_ALIVE = Duration.ofSeconds(75);

  private final Server jetty = new Server();
  private final Workers workers = new Workers(Runtime.getRuntime().availableProcessors());
  private volatile @Nullable Lists served;
  private final Status status = new Status(() -> lists().snapshot);

  private Lists lists() {
    return requireNonNull(served);
  }

  @Override
  public int start(String host, int port, String token, Snapshot first) {
    served = new Lists(first);
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    http.setRequestHeaderSize(Limits.HEAD_BYTES);
    http.setIdleTimeout(Limits.SILENCE.toMillis());
    // An id may hold any character. No path names a file, so none is ambiguous.
    http.setUriCompliance(UriCompliance.UNSAFE);
    ServerConnector connector =
        new ServerConnector(
            jetty, 1, Runtime.getRuntime().availableProcessors(), new HttpConnectionFactory(http));
    connector.setHost(host);
    connector.setPort(port);
    connector.setIdleTimeout(KEEP_ALIVE.toMillis());
    connector.setAcceptQueueSize(Limits.WAITING_REQUESTS);
    connector.setShutdownIdleTimeout(Limits.WORK.plus(Limits.WAIT).toMillis());
    jetty.addConnector(connector);
    SizeLimitHandler sized = new SizeLimitHandler(Limits.BODY_BYTES, -1);
    sized.setHandler(new Api(token, this::lists, status, workers));
    jetty.setDynamic(false); // Jetty then answers on the thread that has read the request.
    jetty.setHandler(new GracefulHandler(sized));
    jetty.setErrorHandler(this::explain);
    jetty.setStopTimeout(Limits.SILENCE.toMillis());
    try {
      jetty.start();
    } catch (Exception e) {
      stop();
      throw new Refusal(
          "Cannot listen on "
              + host
              + ", port "
              + port
              + ": "
              + ExceptionUtils.getRootCauseMessage(e)
              + ". Choose another --port or --host.");
    }
    return connector.getLocalPort();
  }

  /** Answers what Jetty itself has refused. */
  private boolean explain(Request request, Response response, Callback callback) {
    int code =
        request.getAttribute(ErrorHandler.ERROR_EXCEPTION) instanceof TimeoutException
            ? HttpStatus.REQUEST_TIMEOUT_408
            : response.getStatus();
    String detail =
        switch (code) {
          case HttpStatus.PAYLOAD_TOO_LARGE_413 ->
              "A body has at most " + Words.count(Limits.BODY_BYTES, "byte") + ".";
          case HttpStatus.URI_TOO_LONG_414, HttpStatus.REQUEST_HEADER_FIELDS_TOO_LARGE_431 ->
              "The address and the headers have at most "
                  + Words.count(Limits.HEAD_BYTES, "byte")
                  + ". Send long lists by POST.";
          case HttpStatus.REQUEST_TIMEOUT_408 ->
              "The request stalled for " + Limits.SILENCE.toSeconds() + " seconds.";
          case HttpStatus.SERVICE_UNAVAILABLE_503 -> "The server is stopping.";
          default -> "The request could not be read. Its address must be percent-encoded UTF-8.";
        };
    Route route = Route.of(requireNonNullElse(request.getHttpURI().getPath(), ""));
    status.noteRequest(route, code, NanoTime.since(request.getBeginNanoTime()));
    // The rest of the request is unread, so the connection cannot serve another.
    response.getHeaders().put(HttpHeader.CONNECTION, "close");
    Reply.problem(code, detail).send(route, response, callback);
    return true;
  }

  @Override
  public void replace(Snapshot next) {
    served = new Lists(next);
    status.noteReload(true);
  }

  @Override
  public void noteRefusal() {
    status.noteReload(false);
  }

  @Override
  public void stop() {
    try {
      LifeCycle.stop(jetty);
    } finally {
      workers.stop();
    }
  }
}
