package dev.alsoread.transforms.internal.live;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A large value that travels as the way to make it. It is made once in each process, though Spark
 * copies a step for every micro-batch, and goes when memory is short and no step holds it.
 */
public final class PerProcess<T> implements Serializable {
  private static final Map<UUID, SoftReference<?>> MADE = new HashMap<>();

  private final UUID id = UUID.randomUUID();
  private final Maker<T> maker;
  private transient @Nullable T value;

  /** Makes the value. */
  public interface Maker<T> extends Serializable {
    T make() throws IOException;
  }

  public PerProcess(Maker<T> maker) {
    this.maker = maker;
  }

  public T get() {
    if (value == null) {
      value = shared();
    }
    return value;
  }

  @SuppressWarnings("unchecked") // An id is that of one maker.
  private T shared() {
    synchronized (MADE) {
      SoftReference<?> earlier = MADE.get(id);
      T made = earlier == null ? null : (T) earlier.get();
      if (made == null) {
        try {
          made = maker.make();
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
        MADE.put(id, new SoftReference<>(made));
      }
      return made;
    }
  }
}
