package dev.alsoread.pipelines.internal.storage;

import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;

/** A run's scratch folders. Closing removes them all, and waits for a commit that is under way. */
public final class Workspace implements AutoCloseable {
  private final List<Scratch> folders = new ArrayList<>();
  private final Consumer<String> warn;
  private boolean isClosed;
  private boolean hasCommitted;

  /** A change that must not be cut short. */
  public interface Commit {
    void run() throws IOException;
  }

  public Workspace(Consumer<String> warn) {
    this.warn = warn;
  }

  /** A folder in {@code parent} for work on {@code subject}, which {@code option} named. */
  public Scratch scratch(String option, Location parent, String subject) {
    return add(new Scratch(parent, subject), false, "choose another --" + option);
  }

  /** A folder on this machine that only this user can read. */
  public Scratch temporary() throws IOException {
    Location parent = Location.of("tempLocation", System.getProperty("java.io.tmpdir"));
    return add(
        new Scratch(parent, System.getProperty("user.name")), true, "set TMPDIR to another folder");
  }

  private synchronized Scratch add(Scratch scratch, boolean isPrivate, String fix) {
    checkOpen();
    try {
      scratch.create(isPrivate);
    } catch (IOException e) {
      IOUtils.closeQuietly(scratch);
      throw new Refusal(
          "Cannot write in "
              + scratch.folder().parent()
              + ": "
              + Faults.describe(e)
              + ". Make it writable, or "
              + fix
              + ".");
    }
    folders.add(scratch);
    return scratch;
  }

  public synchronized void commit(List<Commit> commits) throws IOException {
    checkOpen();
    for (Commit commit : commits) {
      commit.run();
    }
    hasCommitted = true;
  }

  /**
   * Closes from another thread, having first told {@code announce} whether the run had committed.
   */
  public synchronized void stop(Consumer<Boolean> announce) {
    announce.accept(hasCommitted);
    close();
  }

  private void checkOpen() {
    if (isClosed) {
      throw new Refusal("The run was stopped.");
    }
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    for (Scratch scratch : folders) {
      try {
        scratch.close();
      } catch (IOException e) {
        warn.accept("Could not remove " + scratch.folder() + ": " + Faults.describe(e) + ".");
      }
    }
    folders.clear();
  }
}
