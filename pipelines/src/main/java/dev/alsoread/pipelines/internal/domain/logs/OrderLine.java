package dev.alsoread.pipelines.internal.domain.logs;

import dev.alsoread.pipelines.internal.tables.read.Verdict;
import dev.alsoread.transforms.internal.engine.packed.Bytes;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A row of a log with orders, before its empty cells are filled.
 *
 * @param position its place in the input
 * @param user empty if the cell is, as the {@code order} and the {@code kind} are; the {@code time}
 *     is then NaN
 */
record OrderLine(
    Slice order,
    long position,
    State state,
    Slice user,
    Slice book,
    double time,
    double quantity,
    String kind,
    List<Verdict> verdicts) {
  /** An export may have been sorted since, so what marks a first line goes before its place. */
  static final Comparator<OrderLine> FIRST =
      Comparator.comparingInt(OrderLine::marks).reversed().thenComparingLong(OrderLine::position);

  private static final List<State> STATES = List.of(State.values());
  private static final List<Verdict> VERDICTS = List.of(Verdict.values());

  /** What a row is known to be. All but a reading are in the account of the rows already. */
  enum State {
    READING,
    NO_READING,
    LEFT_OUT,
    FORGOTTEN
  }

  /** Nothing of such a user travels. */
  static OrderLine leftOut(Slice order, long position, boolean isForgotten) {
    State state = isForgotten ? State.FORGOTTEN : State.LEFT_OUT;
    return new OrderLine(
        order, position, state, new Slice(), new Slice(), Double.NaN, Double.NaN, "", List.of());
  }

  /** Most for a user, then for a time, and least for only some other cell that could be taken. */
  private int marks() {
    int marks = (user.isEmpty() ? 0 : 4) + (Double.isNaN(time) ? 0 : 2);
    boolean hasOther = !kind.isEmpty() || !verdicts.stream().allMatch(Verdict::isEmpty);
    return isLeftOut() ? 6 : marks == 0 && hasOther ? 1 : marks;
  }

  boolean isLeftOut() {
    return state == State.LEFT_OUT || state == State.FORGOTTEN;
  }

  void write(Pairs.Writer out, Bytes value) {
    value.clear();
    value.writeNumber(position);
    value.writeNumber(STATES.indexOf(state));
    value.writeField(user);
    value.writeField(book);
    value.writeNumber(Long.reverseBytes(Double.doubleToLongBits(time)));
    value.writeNumber(Long.reverseBytes(Double.doubleToLongBits(quantity)));
    value.writeField(Slice.of(kind));
    verdicts.forEach(verdict -> value.write(VERDICTS.indexOf(verdict)));
    out.add(order, value.view(new Slice()));
  }

  static void forEach(List<Pairs> batches, Consumer<OrderLine> out) {
    for (Pairs batch : batches) {
      for (Pairs.Cursor pair = batch.cursor(); pair.next(); ) {
        Slice value = pair.value;
        out.accept(
            new OrderLine(
                new Slice().set(pair.key),
                value.takeNumber(),
                STATES.get((int) value.takeNumber()),
                value.takeField(new Slice()),
                value.takeField(new Slice()),
                Double.longBitsToDouble(Long.reverseBytes(value.takeNumber())),
                Double.longBitsToDouble(Long.reverseBytes(value.takeNumber())),
                value.takeField(new Slice()).toString(),
                IntStream.range(0, value.length())
                    .mapToObj(i -> VERDICTS.get(value.at(i)))
                    .toList()));
      }
    }
  }
}
