package dev.alsoread.server;

import static java.util.Objects.requireNonNullElse;

import dev.alsoread.pipelines.internal.jobs.serve.BadParameter;
import dev.alsoread.transforms.steps.Refusal;
import java.security.MessageDigest;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.NanoTime;
import org.eclipse.jetty.util.Promise;

/** Checks each request, and has it answered. It never blocks: all work on lists is the workers'. */
final class Api extends Handler.Abstract.NonBlocking {
  private static final String BEARER = "Bearer ";

  private final byte[] tokenDigest;
  private final Supplier<Lists> served;
  private final Status status;
  private final Workers workers;
  private final WebFiles files = new WebFiles();

  Api(String token, Supplier<Lists> served, Status status, Workers workers) {
    tokenDigest = DigestUtils.sha256(token);
    this.served = served;
    this.status = status;
    this.workers = workers;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    String path = request.getHttpURI().getPath();
    Route route = Route.of(path);
    Consumer<Reply> out =
        reply -> {
          status.noteRequest(route, reply.status(), NanoTime.since(request.getBeginNanoTime()));
          reply.send(route, response, callback);
        };
    String method = request.getMethod();
    boolean isPost = method.equals("POST") && route.takesPost();
    boolean isKnown = route != Route.FILES || files.get(path).status() == HttpStatus.OK_200;
    if (isKnown && !isPost && !method.equals("GET") && !method.equals("HEAD")) {
      out.accept(otherMethod(method, route, response.getHeaders()));
    } else if (route == Route.USER && !hasToken(request)) {
      out.accept(
          Reply.problem(
              HttpStatus.UNAUTHORIZED_401,
              "A user's list needs the header Authorization: Bearer TOKEN."));
    } else if (isPost) {
      Content.Source.asByteArrayAsync(
          request,
          -1,
          Promise.Invocable.from(
              InvocationType.NON_BLOCKING,
              // A large body takes a while to parse.
              body ->
                  workers.submit(
                      () ->
                          guarded(
                              () ->
                                  served
                                      .get()
                                      .answer(
                                          route,
                                          path,
                                          new Parameters(
                                              route, request.getHttpURI().getQuery(), body))),
                      out),
              callback::failed));
    } else {
      get(route, request, response.getHeaders(), out);
    }
    return true;
  }

  private void get(Route route, Request request, HttpFields.Mutable headers, Consumer<Reply> out) {
    String path = request.getHttpURI().getPath();
    switch (route) {
      case HEALTH -> out.accept(status.health());
      case METRICS -> out.accept(status.metrics());
      case FILES -> {
        headers.put("Content-Security-Policy", WebFiles.POLICY);
        headers.put(
            HttpHeader.CACHE_CONTROL, path.equals("/alsoread.js") ? "max-age=3600" : "no-cache");
        out.accept(files.get(path));
      }
      default -> {
        try {
          Parameters parameters =
              new Parameters(route, request.getHttpURI().getQuery(), new byte[0]);
          served
              .get()
              .cached(route, path, parameters)
              .ifPresentOrElse(
                  out,
                  () ->
                      workers.submit(
                          () -> guarded(() -> served.get().answer(route, path, parameters)), out));
        } catch (BadParameter e) {
          out.accept(problemOf(e));
        }
      }
    }
  }

  /** Digests are of one length, so the time tells nothing of the token's either. */
  private boolean hasToken(Request request) {
    String given = requireNonNullElse(request.getHeaders().get(HttpHeader.AUTHORIZATION), "");
    return given.regionMatches(true, 0, BEARER, 0, BEARER.length())
        && MessageDigest.isEqual(
            tokenDigest, DigestUtils.sha256(given.substring(BEARER.length()).strip()));
  }

  private static Reply otherMethod(String method, Route route, HttpFields.Mutable headers) {
    String allowed = route.takesPost() ? "GET, HEAD, POST" : "GET, HEAD";
    headers.put(HttpHeader.ALLOW, allowed);
    if (!method.equals("OPTIONS")) {
      return Reply.problem(HttpStatus.METHOD_NOT_ALLOWED_405, "This route takes " + allowed + ".");
    }
    if (route != Route.USER) {
      headers.put(HttpHeader.ACCESS_CONTROL_ALLOW_METHODS, allowed);
      headers.put(HttpHeader.ACCESS_CONTROL_ALLOW_HEADERS, "Content-Type");
      headers.put(HttpHeader.ACCESS_CONTROL_MAX_AGE, 86_400);
    }
    return new Reply(HttpStatus.NO_CONTENT_204, "text/plain", new byte[0]);
  }

  private static Reply guarded(Supplier<Reply> work) {
    try {
      return work.get();
    } catch (BadParameter e) {
      return problemOf(e);
    } catch (Refusal e) {
      return Reply.problem(HttpStatus.CONFLICT_409, String.valueOf(e.getMessage()));
    } catch (Lists.Late e) {
      return Reply.problem(
          HttpStatus.SERVICE_UNAVAILABLE_503,
          "The list took over " + Limits.WORK.toSeconds() + " seconds. Give fewer tests.");
    } catch (RuntimeException | StackOverflowError e) {
      // Its message might hold an id.
      System.err.println(
          "Warning: A request failed with "
              + e.getClass().getName()
              + " at "
              + ArrayUtils.get(e.getStackTrace(), 0)
              + ".");
      return Reply.problem(
          HttpStatus.INTERNAL_SERVER_ERROR_500,
          "The list could not be made. The server's log says where.");
    }
  }

  private static Reply problemOf(BadParameter e) {
    return Reply.problem(HttpStatus.BAD_REQUEST_400, String.valueOf(e.getMessage()), e.parameter());
  }
}
