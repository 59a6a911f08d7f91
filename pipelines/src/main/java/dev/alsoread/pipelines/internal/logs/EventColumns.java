package dev.alsoread.pipelines.internal.logs;

import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.values.IdForm;
import dev.alsoread.pipelines.internal.wiring.Inputs;
import dev.alsoread.transforms.Kinds;
import dev.alsoread.transforms.Shelves;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a log has its readings' times and kinds, if anywhere, and what the kinds mean. */
public record EventColumns(
    @Nullable String time, @Nullable String kind, List<String> targets, List<String> offeredAgain) {
  public static final EventColumns NONE = new EventColumns(null, null, List.of(), List.of());

  public static EventColumns of(
      @Nullable String time,
      @Nullable String kind,
      @Nullable String target,
      @Nullable String offerAgain) {
    if (kind == null && (target != null || offerAgain != null)) {
      throw new BadCall(
          "--"
              + (target != null ? "target" : "offerAgain")
              + " names kinds of event. Give their column with --kindColumn.");
    }
    return new EventColumns(time, kind, kinds(target), kinds(offerAgain));
  }

  private static List<String> kinds(@Nullable String list) {
    return Inputs.list(list).stream().map(EventColumns::plainKind).toList();
  }

  /** A rating of 4.0 is one of 4. */
  static String plainKind(String kind) {
    return kind.indexOf('.') < 0 ? kind : IdForm.NUMBER.compared(kind);
  }

  public Kinds kinds() {
    return Kinds.targets(targets).offerAgain(offeredAgain);
  }

  /** The shelves in which only targets count, once the kinds have been checked. */
  public Shelves targetsOf(Shelves shelves) {
    return kind == null ? shelves : shelves.apply(kinds().check()).apply(kinds().countTargets());
  }

  List<String> names() {
    return Stream.of(time, kind).filter(Objects::nonNull).toList();
  }
}
