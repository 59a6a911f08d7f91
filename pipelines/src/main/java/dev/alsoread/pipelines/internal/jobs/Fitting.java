package dev.alsoread.pipelines.internal.jobs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.alsoread.pipelines.internal.domain.Inputs;
import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.domain.logs.EventColumns;
import dev.alsoread.pipelines.internal.domain.logs.Log;
import dev.alsoread.pipelines.internal.domain.logs.SavedModel;
import dev.alsoread.pipelines.internal.domain.lookups.BookLookup;
import dev.alsoread.pipelines.internal.domain.lookups.Overlaps;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.options.FitOptions;
import dev.alsoread.pipelines.internal.options.Option;
import dev.alsoread.pipelines.internal.publish.report.Outcome;
import dev.alsoread.transforms.Fit;
import dev.alsoread.transforms.HoldOut;
import dev.alsoread.transforms.Model;
import dev.alsoread.transforms.Shelves;
import dev.alsoread.transforms.views.FitSummary;
import dev.alsoread.transforms.views.ListKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the pipelines of lists share: the model of {@code --measure=auto}, fitted in this run or
 * saved by another.
 */
public final class Fitting {
  /**
   * A model remembers these. The first six say how a log is read for it, and need not be given
   * again.
   */
  private static final List<String> REMEMBERED =
      List.of(
          "timeColumn",
          "kindColumn",
          "orderColumn",
          "quantityColumn",
          "target",
          "offerAgain",
          "bookIds",
          "describeBy",
          "wordsAt",
          "workColumn",
          "split",
          "minShared",
          "maxShelf",
          "neighbours");

  private final FitOptions options;
  private final Inputs inputs;
  private final @Nullable SavedModel saved;
  private @Nullable SavedModel old;
  private final Map<String, String> values = new TreeMap<>();
  private final boolean isAuto;
  private EventColumns events;
  private List<String> describing = List.of();
  private ListKind summarized = ListKind.USERS;
  private @Nullable Model read;

  public Fitting(FitOptions options, @Nullable String modelSpec, boolean isAuto, Inputs inputs)
      throws IOException {
    this.isAuto = isAuto;
    this.options = options;
    this.inputs = inputs;
    saved = modelSpec == null ? null : SavedModel.open(modelSpec, options, inputs);
    for (Option option : Option.allOf(FitOptions.class)) {
      Object value = REMEMBERED.contains(option.name()) ? option.valueIn(options) : null;
      if (value != null) {
        values.put(option.name(), value.toString());
      }
    }
    if (saved != null) {
      checkAsFitted(saved.fittedWith());
    }
    events = EventColumns.of(options, saved);
  }

  /** A fit that keeps an old model's weights, and those of its settings that no option gives. */
  public static Fitting again(FitOptions options, String oldSpec, Inputs inputs)
      throws IOException {
    inputs.refuse("with --model, whose weights are kept", "split");
    SavedModel old = SavedModel.openOnce(oldSpec, options, inputs);
    Map<String, String> fittedWith = old.fittedWith();
    if (options.lookup() != null) {
      inputs.assume("describeBy", fittedWith.getOrDefault("describeBy", ""));
    } else if (fittedWith.containsKey("describeBy")) {
      throw new BadCall(
          "--model has weights for the catalogue's "
              + fittedWith.get("describeBy")
              + ". Give the --lookup too.");
    }
    if (fittedWith.containsKey("describeBy") && fittedWith.containsKey("wordsAt")) {
      inputs.assume("wordsAt", fittedWith.get("wordsAt"));
    }
    if (fittedWith.containsKey("maxShelf")) {
      inputs.assume("maxShelf", Integer.valueOf(fittedWith.get("maxShelf")));
    }
    Fitting fitting = new Fitting(options, null, true, inputs);
    fitting.old = old;
    fitting.events = EventColumns.of(options, old);
    fittedWith.forEach(
        (name, value) -> {
          if (!inputs.isGiven(name)) {
            fitting.values.put(name, value);
          }
        });
    return fitting;
  }

  /** Whether a model is fitted in this run. */
  public boolean isFitted() {
    return isAuto && saved == null;
  }

  public @Nullable SavedModel saved() {
    return saved;
  }

  /**
   * Opens the input. Its times, orders and quantities are sought if a model is fitted on it, or if
   * lists of this kind need them.
   */
  public Log openLog(ListKind lists) throws IOException {
    Set<EventColumns.Role> sought =
        (isFitted() && old == null) || lists == ListKind.CARTS || lists == ListKind.REPEATS
            ? EnumSet.of(
                EventColumns.Role.TIME, EventColumns.Role.ORDER, EventColumns.Role.QUANTITY)
            : lists == ListKind.PAGES ? Set.of(EventColumns.Role.TIME) : Set.of();
    Log log = Log.ofInput(options, inputs, events, sought);
    events = log.events();
    if (events.time() == null && options.split() != null && !options.split().equals("random")) {
      throw new BadCall(
          "--split="
              + options.split()
              + " needs the readings' times. Give their column with --timeColumn.");
    }
    return log;
  }

  /** Refuses options that promise something of the lists which the saved model does not keep. */
  private void checkAsFitted(Map<String, String> fittedWith) {
    String minShared = fittedWith.getOrDefault("minShared", "2");
    if (inputs.isGiven("minShared") && options.minShared() > Integer.parseInt(minShared)) {
      throw new BadCall(
          "--model was fitted with --minShared="
              + minShared
              + ", so its lists may rest on fewer readers than "
              + options.minShared()
              + ". Fit it again with --minShared="
              + options.minShared()
              + ".");
    }
  }

  public HoldOut.Way split() {
    String split = requireNonNullElse(options.split(), events.time() == null ? "random" : "time");
    return HoldOut.Way.valueOf(split.toUpperCase(Locale.ROOT));
  }

  /** The model, with the weights for these kinds of list. Its summary for the first is noted. */
  public Model model(
      Shelves shelves, BookLookup lookup, Wiring wiring, ListKind first, ListKind... others) {
    return saved != null
        ? savedModel(wiring, first)
        : noted(
            shelves.apply(keeping(fit(lookup, wiring).withLists(first, others))), first, wiring);
  }

  private Fit keeping(Fit fit) {
    try {
      return old == null ? fit : fit.withWeightsOf(old.folder());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Model savedModel(Wiring wiring, ListKind kind) {
    read = requireNonNull(saved).read(wiring);
    return noted(read, kind, wiring);
  }

  private Model noted(Model model, ListKind kind, Wiring wiring) {
    summarized = kind;
    wiring.note(model.summary(kind));
    return model;
  }

  /** Checks that a saved model is of this log's books. */
  public void check(Overlaps overlaps) {
    if (read != null) {
      overlaps.ofBooks("model", read.asKeys());
    }
  }

  private Fit fit(BookLookup lookup, Wiring wiring) {
    Fit fit =
        Fit.create()
            .withNeighbours(Integer.parseInt(requireNonNull(values.get("neighbours"))))
            .withMinShared(Integer.parseInt(requireNonNull(values.get("minShared"))))
            .withMaxShelf(Settings.maxShelf(options))
            .withBlockSize(options.blockSize())
            .withKinds(events.kinds())
            .withSplit(split())
            .withFolder(wiring.modelFolder());
    describing = lookup.describing();
    for (EventColumns.Role role : EventColumns.Role.values()) {
      values.compute(role.option, (name, given) -> events.columns().get(role));
    }
    values.compute(
        "describeBy", (name, given) -> describing.isEmpty() ? null : String.join(",", describing));
    for (Map.Entry<String, String> value : values.entrySet()) {
      fit = fit.withNote(value.getKey(), value.getValue());
    }
    return lookup.describes() ? fit.withDescriptions(lookup.descriptions(wiring)) : fit;
  }

  private String used(EventColumns.Role role, String noun) {
    String column = events.columns().get(role);
    return column == null ? "" : ", the " + noun + " in " + Words.quote(column);
  }

  private String describeTest(int count) {
    return switch (summarized) {
      case PAGES ->
          "On " + Words.count(count, "held-out reading") + ", auto's pages have a hit rate";
      case CARTS -> "On " + Words.count(count, "held-out cart") + ", auto has a recall";
      case REPEATS -> "On " + Words.count(count, "held-out order") + ", auto has a recall";
      case USERS ->
          "On the held-out readings of " + Words.count(count, "user") + ", auto has a recall";
    };
  }

  /** Says what the fit found, if there is a model. */
  public void review(Outcome outcome) {
    if (isFitted()) {
      String time = events.time();
      outcome.say(
          "Auto used "
              + (time == null ? "no times" : "the times in " + Words.quote(time))
              + used(EventColumns.Role.ORDER, "orders")
              + used(EventColumns.Role.QUANTITY, "quantities")
              + (describing.isEmpty()
                  ? " and no catalogue."
                  : ", and the lookup's " + Words.quoteAll(describing) + "."));
    }
    for (FitSummary fit : outcome.ledger().all(FitSummary.class)) {
      outcome.setFit(fit);
      if (old != null) {
        outcome.say("The weights, and the figures of their test, are those of --model.");
      }
      if (!fit.isFitted()) {
        outcome.warn("The log has too few readings to fit on, so the signals have fixed weights.");
        continue;
      }
      outcome.say(
          describeTest(fit.users())
              + " at "
              + fit.top()
              + " of "
              + Words.figure(fit.recall())
              + ", and lately of "
              + Words.figure(fit.latelyRecall())
              + ".");
      outcome.say(
          fit.worth().entrySet().stream()
              .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
              .map(signal -> signal.getKey() + " " + Math.round(100 * signal.getValue()) + "%")
              .collect(joining(", ", "The signals' worth: ", ".")));
    }
    for (String name :
        List.of("describeBy", "wordsAt", "workColumn", "split", "minShared", "neighbours")) {
      if (saved != null
          && inputs.isGiven(name)
          && !Objects.equals(values.get(name), saved.fittedWith().get(name))
          && !(name.equals("wordsAt") && inputs.isGiven("maxPer"))) {
        outcome.warn(
            "--model was not fitted with --"
                + name
                + "="
                + values.get(name)
                + (name.equals("workColumn")
                    ? ", so editions are kept from lists, but their readers are not counted"
                        + " together."
                    : ", so that does not change its suggestions."));
      }
    }
  }
}
