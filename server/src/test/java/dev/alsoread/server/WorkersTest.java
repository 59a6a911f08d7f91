package dev.alsoread.server;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.not;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

class WorkersTest {
  @Test
  void whatCannotWaitIsTurnedAwayAtOnce() {
    Workers workers = new Workers(1);
    CompletableFuture<Reply> slow = new CompletableFuture<>();
    Queue<Integer> statuses = new ConcurrentLinkedQueue<>();
    int requests = Limits.WAITING_REQUESTS + 2;

    for (int i = 0; i < requests; i++) {
      workers.submit(slow::join, reply -> statuses.add(reply.status()));
    }

    assertThat(statuses, allOf(hasItem(503), not(hasItem(200))));
    slow.complete(Reply.json(List.of()));
    Served.await(() -> statuses.size() == requests);
    workers.stop();
  }
}
