package dev.alsoread.pipelines.internal.jobs.serve;

import java.io.IOException;

/**
 * Answers requests from snapshots. It is found on the class path, where only some builds have it.
 */
public interface HttpServer {
  /** Starts to listen, and returns the port. */
  int start(String host, int port, String token, Snapshot first) throws IOException;

  /** Answers from another snapshot, from the next request on. */
  void replace(Snapshot next);

  /** Notes that changed files were refused. */
  void noteRefusal();

  /** Finishes the requests in hand, and takes no more. */
  void stop();
}
