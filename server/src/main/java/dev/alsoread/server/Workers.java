package dev.alsoread.server;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpStatus;

/** Makes lists on one thread for each core, and turns away what would wait too long for one. */
final class Workers {
  private static final Reply BUSY =
      Reply.problem(
          HttpStatus.SERVICE_UNAVAILABLE_503,
          "The server has more requests than it can answer. Try again.");

  private final ThreadPoolExecutor pool;

  Workers(int threads) {
    pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(Limits.WAITING_REQUESTS));
  }

  private record Task(long since, Supplier<Reply> work, Consumer<Reply> out) implements Runnable {
    boolean hasWaitedTooLong() {
      return System.nanoTime() - since > Limits.WAIT.toNanos();
    }

    @Override
    public void run() {
      out.accept(hasWaitedTooLong() ? BUSY : work.get());
    }
  }

  /** {@code work} must not throw. */
  void submit(Supplier<Reply> work, Consumer<Reply> out) {
    try {
      if (pool.getQueue().peek() instanceof Task oldest && oldest.hasWaitedTooLong()) {
        out.accept(BUSY);
      } else {
        pool.execute(new Task(System.nanoTime(), work, out));
      }
    } catch (RejectedExecutionException full) {
      out.accept(BUSY);
    }
  }

  void stop() {
    pool.shutdown();
  }
}
