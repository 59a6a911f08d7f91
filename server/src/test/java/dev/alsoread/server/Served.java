package dev.alsoread.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.alsoread.pipelines.internal.cli.Command;
import dev.alsoread.pipelines.internal.cli.PlainEngine;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.function.Failable;

/** {@code --pipeline=serve} in this JVM, on a free port of the loopback address. */
final class Served implements AutoCloseable {
  static final ObjectMapper JSON = new ObjectMapper();

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final ByteArrayOutputStream log = new ByteArrayOutputStream();
  private final Thread thread;
  private final String address;
  final String token;

  Served(String options) {
    thread =
        new Thread(
            () ->
                run("--pipeline=serve --port=0 " + options, OutputStream.nullOutputStream(), log));
    thread.start();
    await(() -> log().contains("Serving on") || !thread.isAlive());
    Matcher start =
        Pattern.compile("lists is (\\w+)\nServing on (http://127.0.0.1:\\d+)/\n").matcher(log());
    assertThat(log(), start.find(), is(true));
    token = start.group(1);
    address = start.group(2);
  }

  private static int run(String line, OutputStream out, OutputStream err) {
    return new Command(
            new PlainEngine("DirectRunner"), out, new PrintStream(err, true, UTF_8), false)
        .run(
            List.of(
                (line
                        + " --tempLocation=target --enforceImmutability=false"
                        + " --enforceEncodability=false")
                    .split(" +", -1)));
  }

  /** The output of a batch job that succeeds. */
  static String batch(String line) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int code = run(line, out, err);
    assertThat(err.toString(UTF_8), code, is(0));
    return out.toString(UTF_8);
  }

  static void await(BooleanSupplier isDone) {
    for (int tries = 0; !isDone.getAsBoolean(); tries++) {
      assertThat("tries", tries, lessThan(2_400));
      LockSupport.parkNanos(50_000_000);
    }
  }

  static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace(".", "%2E");
  }

  String log() {
    return log.toString(UTF_8);
  }

  HttpResponse<String> send(String method, String path, String body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(address + path))
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    return Failable.get(
        () ->
            CLIENT.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString()));
  }

  /** With the token. */
  HttpResponse<String> get(String path) {
    return send("GET", path, "", "Authorization", "Bearer " + token);
  }

  static JsonNode json(String text) {
    return Failable.get(() -> JSON.readTree(text));
  }

  JsonNode items(String path) {
    HttpResponse<String> reply = get(path);
    assertThat(path + " " + reply.body(), reply.statusCode(), is(200));
    return json(reply.body()).get("items");
  }

  List<String> column(String path, String name) {
    return items(path).findValuesAsText(name);
  }

  @Override
  public void close() {
    thread.interrupt();
    Failable.run(thread::join);
  }
}
