package dev.alsoread.pipelines.internal.storage;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * A hidden folder that lives as long as one run. On a local disk the run holds a lock in it, which
 * the system frees however the run ends, so the next run can tell a dead run's folder and remove
 * it.
 */
public final class Scratch implements Closeable {
  /** A file that is there for as long as the run is. */
  public static final String MARKER = "run";

  private static final String LOCK = "lock";
  private static final String CLAIM = "commit";
  private static final int DELETE_ATTEMPTS = 150;

  /**
   * Elsewhere there are no locks, and a claim not renewed for so long is taken for a dead run's.
   */
  private static final Duration CLAIM_LIFE = Duration.ofMinutes(2);

  /** The folders of this JVM's runs: opening a lock file a second time would drop its lock. */
  private static final Set<Location> OWN = ConcurrentHashMap.newKeySet();

  private final String prefix;
  private final Location folder;
  private @Nullable FileChannel lock;
  private @Nullable Timer renewals;

  /** The folders of runs with one {@code subject} in one place know of each other. */
  Scratch(Location parent, String subject) {
    prefix = String.format(".alsoread-%08x-", subject.hashCode());
    folder = parent.child(prefix + UUID.randomUUID());
  }

  void create(boolean isPrivate) throws IOException {
    OWN.add(folder);
    if (isPrivate
        && folder.local().getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createDirectory(
          folder.local(),
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
    folder.child(MARKER).write().close();
    if (folder.isLocal()) {
      lock =
          FileChannel.open(
              folder.child(LOCK).local(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      lock.lock();
      lock.write(ByteBuffer.allocate(1)); // An empty lock file may be one that is not yet locked.
      siblings().stream()
          .filter(Scratch::isDead)
          .forEach(dead -> FileUtils.deleteQuietly(dead.local().toFile()));
    }
  }

  public Location folder() {
    return folder;
  }

  private List<Location> siblings() throws IOException {
    return folder.store().folders(folder.parent(), prefix).stream()
        .filter(other -> !other.name().equals(folder.name()))
        .toList();
  }

  private static boolean isDead(Location other) {
    if (OWN.contains(other)) {
      return false;
    }
    try (FileChannel file = FileChannel.open(other.child(LOCK).local(), StandardOpenOption.WRITE)) {
      return file.size() > 0 && file.tryLock() != null;
    } catch (IOException | OverlappingFileLockException startingOrAnotherUsers) {
      return false;
    }
  }

  /**
   * Waits until no other run is committing to the subject; the claim lasts until {@link #close}.
   * Each run writes its claim before it looks for others, so of two, at least one sees the other.
   */
  public void claim() throws IOException {
    while (true) {
      folder.child(CLAIM).write().close();
      if (!isClaimedByAnother()) {
        if (!folder.isLocal()) {
          renewClaimEvery(CLAIM_LIFE.dividedBy(6));
        }
        return;
      }
      folder.child(CLAIM).delete();
      LockSupport.parkNanos(
          TimeUnit.MILLISECONDS.toNanos(ThreadLocalRandom.current().nextInt(20, 300)));
    }
  }

  /** A commit that copies its files may take longer than a claim lives. */
  synchronized void renewClaimEvery(Duration period) {
    renewals = new Timer("claim", true);
    renewals.schedule(
        new TimerTask() {
          @Override
          public void run() {
            renewClaim();
          }
        },
        period.toMillis(),
        period.toMillis());
  }

  private synchronized void renewClaim() {
    try {
      if (renewals != null) {
        folder.child(CLAIM).write().close();
      }
    } catch (IOException e) {
      // There are several more tries before it lapses.
    }
  }

  private boolean isClaimedByAnother() throws IOException {
    long now = folder.child(CLAIM).asFile().orElseThrow().modified(); // The file system's clock.
    for (Location other : siblings()) {
      Optional<Location.Entry> claim = other.child(CLAIM).asFile();
      if (claim.isPresent()
          && (other.isLocal()
              ? !isDead(other)
              : now - claim.get().modified() < CLAIM_LIFE.toMillis())) {
        return true;
      }
    }
    return false;
  }

  @Override
  public synchronized void close() throws IOException {
    if (renewals != null) {
      renewals.cancel();
      renewals = null;
    }
    try {
      folder.child(MARKER).delete(); // Workers that are still running now stop making files.
      delete();
    } finally {
      OWN.remove(folder);
      if (lock != null) {
        lock.close();
      }
    }
  }

  /** An embedded engine shuts down in the background, making and deleting files as it goes. */
  private void delete() throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        folder.store().deleteTree(folder);
        return;
      } catch (IOException e) {
        if (attempt == DELETE_ATTEMPTS) {
          throw e;
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
      }
    }
  }
}
