package dev.alsoread.transforms.internal.engine.shelves;

import static java.util.stream.Collectors.joining;

import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.steps.Refusal;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.TreeSet;

/**
 * What a log has besides users and books.
 *
 * @param kinds those of its counted readings, ascending
 * @param times those of the readings with the least hashes, ascending: a clock that runs in
 *     readings, so that a stray date or a quiet month does not upset it
 * @param earliest the least of all times, or infinity
 * @param latest the greatest
 * @param horizon a time from here on is far in the future. It is in none of the above, and counts
 *     as the oldest
 * @param hasOrders whether any reading names its order, or is repeated
 */
public record LogProfile(
    List<String> kinds,
    double[] times,
    double earliest,
    double latest,
    double horizon,
    boolean hasOrders)
    implements Serializable {
  private static final int MAX_KINDS = 10;
  private static final int TIMES = 1 << 14;

  /** Of some batches. */
  public static final class Part implements Serializable {
    final TreeSet<String> kinds = new TreeSet<>();
    final Long2DoubleOpenHashMap times = new Long2DoubleOpenHashMap();
    boolean hasOrders;
    long bound = Long.MAX_VALUE;
    double earliest = Double.POSITIVE_INFINITY;
    double latest = Double.NEGATIVE_INFINITY;

    public void add(ShelfBatch batch) {
      Events events = batch.events();
      long[] salts = events.kindNames().strings().stream().mapToLong(String::hashCode).toArray();
      BitSet seen = new BitSet();
      Slice id = new Slice();
      for (int user = 0; user < batch.users().size(); user++) {
        for (int event = events.books().from(user); event < events.books().to(user); event++) {
          if (events.isCounted(event)) {
            seen.set(events.kindIndex(event));
            hasOrders |= events.order(event) != 0;
            if (!events.isPlain()) {
              long hash =
                  batch.hash(
                      salts[events.kindIndex(event)] + 1, user, events.books().values()[event], id);
              offer(hash, events.time(event));
              events.forEachRepeat(
                  event,
                  (time, order) -> {
                    hasOrders = true;
                    offer(HashCommon.murmurHash3(hash + Double.doubleToLongBits(time)), time);
                  });
            }
          }
        }
      }
      seen.stream().forEach(kind -> addKind(events.kindNames().string(kind)));
    }

    void add(Part other) {
      other.kinds.forEach(this::addKind);
      other.times.forEach(this::offer);
      hasOrders |= other.hasOrders;
      earliest = Math.min(earliest, other.earliest);
      latest = Math.max(latest, other.latest);
    }

    private void addKind(String kind) {
      kinds.add(kind);
      if (kinds.size() > MAX_KINDS + 1) {
        kinds.pollLast();
      }
    }

    private void offer(long hash, double time) {
      if (!Double.isFinite(time)) {
        return;
      }
      earliest = Math.min(earliest, time);
      latest = Math.max(latest, time);
      if (hash <= bound) {
        times.mergeDouble(hash, time, Math::min);
        if (times.size() > 2 * TIMES) {
          trimmed();
        }
      }
    }

    public Part trimmed() {
      long[] hashes = times.keySet().longStream().sorted().toArray();
      for (int i = TIMES; i < hashes.length; i++) {
        times.remove(hashes[i]);
        bound = hashes[TIMES - 1];
      }
      return this;
    }
  }

  /** It is refused if there are too many kinds, or a target is not among them. */
  public static LogProfile of(Iterable<Part> parts, KindRoles roles) {
    Part all = new Part();
    parts.forEach(all::add);
    String found = all.kinds.stream().map(kind -> "'" + kind + "'").collect(joining(", "));
    if (all.kinds.size() > MAX_KINDS) {
      throw new Refusal(
          "The log has more than the limit of "
              + MAX_KINDS
              + " kinds of event: "
              + found
              + ", ... Check the kinds' column, or merge or filter out the rare ones.");
    }
    for (String target : roles.targets()) {
      if (!all.kinds.isEmpty() && !all.kinds.contains(target)) {
        throw new Refusal(
            "The target '"
                + target
                + "' never occurs in the log, whose kinds are "
                + found
                + ". Choose from those.");
      }
    }
    if (!all.kinds.isEmpty() && roles.offeredAgain().containsAll(all.kinds)) {
      throw new Refusal(
          "Every kind of event in the log is offered again: "
              + found
              + ". That cannot foretell a repeat. To offer users their own books, ask for"
              + " repeats.");
    }

    double[] times = all.trimmed().times.values().doubleStream().sorted().toArray();
    double horizon = Horizon.of(times, all.latest);
    double[] near = Arrays.stream(times).filter(time -> time < horizon).toArray();
    return new LogProfile(
        List.copyOf(all.kinds),
        near,
        all.earliest,
        all.latest < horizon ? all.latest : near[near.length - 1],
        horizon,
        all.hasOrders);
  }

  /** The time itself, or the earliest for one that is missing or far in the future. */
  public double placed(double time) {
    return time >= earliest && time < horizon ? time : earliest;
  }

  /** The time that this share of the readings is before. */
  public double timeAfter(double share) {
    return times[(int) (share * times.length)];
  }

  /** The same log without what happened at this time or later. */
  public LogProfile before(double time) {
    return new LogProfile(
        kinds,
        Arrays.copyOf(times, Math.max(1, countBelow(time))),
        earliest,
        time,
        horizon,
        hasOrders);
  }

  /** Twice the number of the clock's times that are later, and once those that are equal. */
  public int age(double time) {
    return 2 * times.length - countBelow(time) - countBelow(Math.nextUp(time));
  }

  private int countBelow(double time) {
    int low = 0;
    for (int high = times.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (times[middle] < time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
