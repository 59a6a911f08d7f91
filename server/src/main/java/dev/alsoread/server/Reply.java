package dev.alsoread.server;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** What is sent back. */
record Reply(int status, String type, byte[] body) {
  private static final ObjectMapper JSON = new ObjectMapper();

  static Reply json(byte[] body) {
    return new Reply(HttpStatus.OK_200, "application/json", body);
  }

  static Reply json(Object value) {
    return json(bytesOf(value));
  }

  /** As RFC 9457 has it. */
  static Reply problem(int status, String detail, @Nullable String parameter) {
    ObjectNode problem =
        JSON.createObjectNode()
            .put("type", "about:blank")
            .put("title", HttpStatus.getMessage(status))
            .put("status", status)
            .put("detail", detail);
    return new Reply(
        status,
        "application/problem+json",
        bytesOf(parameter == null ? problem : problem.put("parameter", parameter)));
  }

  static Reply problem(int status, String detail) {
    return problem(status, detail, null);
  }

  private static byte[] bytesOf(Object value) {
    try {
      return JSON.writeValueAsBytes(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void send(Route route, Response response, Callback callback) {
    HttpFields.Mutable headers = response.getHeaders();
    response.setStatus(status);
    headers.put(HttpHeader.CONTENT_TYPE, type);
    headers.put("X-Content-Type-Options", "nosniff");
    if (route == Route.USER) {
      headers.put(HttpHeader.CACHE_CONTROL, "no-store");
    } else {
      headers.put(HttpHeader.ACCESS_CONTROL_ALLOW_ORIGIN, "*");
    }
    if (status == HttpStatus.UNAUTHORIZED_401) {
      headers.put(HttpHeader.WWW_AUTHENTICATE, "Bearer");
    } else if (status == HttpStatus.SERVICE_UNAVAILABLE_503) {
      headers.put(HttpHeader.RETRY_AFTER, 1);
    }
    response.write(true, ByteBuffer.wrap(body), callback);
  }
}
