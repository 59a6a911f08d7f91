package dev.alsoread.pipelines.internal.logs;

import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.options.OwningOptions;
import dev.alsoread.pipelines.internal.values.IdForm;
import dev.alsoread.pipelines.internal.wiring.Inputs;
import dev.alsoread.transforms.Kinds;
import dev.alsoread.transforms.Shelves;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** Where a log has its readings' times and kinds, if anywhere, and what the kinds mean. */
public record EventColumns(
    @Nullable String time, @Nullable String kind, List<String> targets, List<String> offeredAgain)
    implements Serializable {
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

  /** As the options say, or where they are silent, as a model was fitted. */
  public static EventColumns of(OwningOptions options, Map<String, String> fittedWith) {
    return of(
        ObjectUtils.firstNonNull(options.timeColumn(), fittedWith.get("timeColumn")),
        ObjectUtils.firstNonNull(options.kindColumn(), fittedWith.get("kindColumn")),
        ObjectUtils.firstNonNull(options.target(), fittedWith.get("target")),
        ObjectUtils.firstNonNull(options.offerAgain(), fittedWith.get("offerAgain")));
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
