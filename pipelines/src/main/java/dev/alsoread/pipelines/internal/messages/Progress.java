package dev.alsoread.pipelines.internal.messages;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Rows seen by the workers in this JVM. Only ever shown as progress, never reported as a total. */
public final class Progress {
  public static final AtomicInteger READERS = new AtomicInteger();
  public static final AtomicLong READ = new AtomicLong();
  public static final AtomicLong WRITTEN = new AtomicLong();

  /** How many rows a worker lets pass between updates. */
  public static final int STRIDE = 1 << 14;

  private Progress() {}
}
