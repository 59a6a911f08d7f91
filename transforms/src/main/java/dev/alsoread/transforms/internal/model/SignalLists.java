package dev.alsoread.transforms.internal.model;

import dev.alsoread.transforms.internal.packed.Bytes;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.internal.packed.Slice;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Every signal's list of every book, found in the batches that they came in without copying them. A
 * batch is {@link Pairs} of a signal and a book, and that list's links. A link is a neighbour's
 * code in four bytes, and its share of the list in two.
 */
public final class SignalLists implements Serializable {
  public static final int LINK_BYTES = 6;

  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle CHARS =
      MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);

  /** A share keeps ten bits of its fraction and six of its exponent. This is the least. */
  private static final int LEAST_SHARE = 0x20000000;

  private static final int DROPPED_BITS = 13;

  private final int signals;
  private final byte[][] arrays;
  private final int[] bounds;

  public SignalLists(BookTable books, Iterable<Pairs> batches) {
    signals = books.design().signals().size();
    arrays = new byte[Math.multiplyExact(books.size(), signals)][];
    bounds = new int[2 * arrays.length];
    Arrays.fill(arrays, ByteArrays.EMPTY_ARRAY);
    for (Pairs batch : batches) {
      for (Pairs.Cursor pair = batch.cursor(); pair.next(); ) {
        int signal = (int) pair.key.takeNumber();
        int list = list((int) pair.key.takeNumber(), signal);
        arrays[list] = batch.bytes();
        bounds[2 * list] = pair.value.from();
        bounds[2 * list + 1] = pair.value.from() + pair.value.length();
      }
    }
  }

  private int list(int book, int signal) {
    return book * signals + signal;
  }

  /** Points {@code into} at a list's links, best first. */
  public Slice get(int book, int signal, Slice into) {
    int list = list(book, signal);
    return into.set(arrays[list], bounds[2 * list], bounds[2 * list + 1] - bounds[2 * list]);
  }

  public static int neighbour(byte[] links, int at) {
    return (int) INTS.get(links, at);
  }

  public static float share(byte[] links, int at) {
    return Float.intBitsToFloat(
        (char) CHARS.get(links, at + Integer.BYTES) << DROPPED_BITS | LEAST_SHARE);
  }

  /** Packs lists, and hands on a batch whenever one is full. */
  public static final class Writer {
    private final Pairs.Writer pairs;
    private final IntArrayList neighbours = new IntArrayList();
    private final FloatArrayList scores = new FloatArrayList();
    private final Bytes key = new Bytes();
    private final Slice view = new Slice();

    public Writer(int batchBytes, Consumer<Pairs> out) {
      pairs = new Pairs.Writer(batchBytes, out);
    }

    public void add(int neighbour, float score) {
      neighbours.add(neighbour);
      scores.add(score);
    }

    /** Ends a list, and turns its scores into shares. */
    public void end(int signal, int book) {
      double total = 0;
      for (int i = 0; i < scores.size(); i++) {
        total += scores.getFloat(i);
      }
      byte[] links = new byte[LINK_BYTES * scores.size()];
      for (int i = 0; i < scores.size(); i++) {
        int bits =
            Math.max(LEAST_SHARE, Float.floatToRawIntBits((float) (scores.getFloat(i) / total)));
        INTS.set(links, LINK_BYTES * i, neighbours.getInt(i));
        CHARS.set(links, LINK_BYTES * i + Integer.BYTES, (char) (bits >>> DROPPED_BITS));
      }
      neighbours.clear();
      scores.clear();
      copy(signal, book, Slice.of(links));
    }

    void copy(int signal, int book, Slice links) {
      if (!links.isEmpty()) {
        key.clear();
        key.writeNumber(signal);
        key.writeNumber(book);
        pairs.add(key.view(view), links);
      }
    }

    public void flush() {
      pairs.flush();
    }
  }
}
