package dev.alsoread.server;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.MimeTypes;
import org.jspecify.annotations.Nullable;

/** The page, the script and the API's description, which are in the jar. */
final class WebFiles {
  static final String POLICY =
      "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

  private static final Pattern PATH =
      Pattern.compile("/(index\\.html|alsoread\\.js|openapi\\.json|assets/[\\w-]+\\.(js|css|svg))");

  private final Map<String, Reply> read = new ConcurrentHashMap<>();

  Reply get(String path) {
    String name = path.equals("/") ? "/index.html" : path;
    Reply file = PATH.matcher(name).matches() ? read.computeIfAbsent(name, WebFiles::read) : null;
    return file != null
        ? file
        : Reply.problem(
            HttpStatus.NOT_FOUND_404, "There is no such route. /openapi.json lists them.");
  }

  private static @Nullable Reply read(String name) {
    try (InputStream in = WebFiles.class.getResourceAsStream("/web" + name)) {
      String type = MimeTypes.DEFAULTS.getMimeByExtension(name);
      return in == null
          ? null
          : new Reply(
              HttpStatus.OK_200,
              type.startsWith("text/") ? type + "; charset=utf-8" : type,
              in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
