package dev.alsoread.pipelines.internal.domain.logs;

import static java.util.stream.Collectors.toSet;

import dev.alsoread.pipelines.internal.domain.Inputs;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.options.EventOptions;
import dev.alsoread.pipelines.internal.options.LogOptions;
import dev.alsoread.pipelines.internal.options.OwningOptions;
import dev.alsoread.pipelines.internal.tables.detect.Columns;
import dev.alsoread.pipelines.internal.tables.detect.OrderColumns;
import dev.alsoread.pipelines.internal.tables.values.KindNames;
import dev.alsoread.transforms.Kinds;
import dev.alsoread.transforms.Shelves;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a log has more than a user and a book, and what its kinds mean.
 *
 * @param columns the name of each that it has
 * @param named those that the options name. The others were found, or a model remembers them
 */
public record EventColumns(
    EnumMap<Role, String> columns,
    Set<Role> named,
    List<String> targets,
    List<String> offeredAgain,
    KindNames kindNames)
    implements Serializable {
  public static final EventColumns NONE =
      new EventColumns(new EnumMap<>(Role.class), Set.of(), List.of(), List.of(), KindNames.PLAIN);

  /** What a column is for. They are picked in this order. */
  public enum Role {
    TIME("timeColumn"),
    KIND("kindColumn"),
    ORDER("orderColumn"),
    QUANTITY("quantityColumn"),
    /** What {@code popular} makes a list for each value of. */
    GROUP("per");

    public final String option;

    Role(String option) {
      this.option = option;
    }
  }

  /** As the options say, or where they are silent, as a model was fitted. */
  public static EventColumns of(LogOptions options, @Nullable SavedModel model) {
    Map<String, String> given = new HashMap<>();
    given.put("orderColumn", options.orderColumn());
    given.put("quantityColumn", options.quantityColumn());
    if (options instanceof EventOptions events) {
      given.put("timeColumn", events.timeColumn());
      given.put("kindColumn", events.kindColumn());
      given.put("target", events.target());
    }
    given.put("offerAgain", options instanceof OwningOptions owning ? owning.offerAgain() : null);
    given.values().removeIf(Objects::isNull);
    Map<String, String> values = new HashMap<>(model == null ? Map.of() : model.fittedWith());
    values.putAll(given);
    for (String option : List.of("target", "offerAgain")) {
      if (values.containsKey(option) && !values.containsKey("kindColumn")) {
        throw new BadCall(
            "--" + option + " names kinds of event. Give their column with --kindColumn.");
      }
    }
    KindNames names = model == null ? KindNames.PLAIN : model.kindNames();
    List<String> targets = kinds(values.get("target"), names);
    List<String> again = kinds(values.get("offerAgain"), names);
    if (given.containsKey("offerAgain") && !Collections.disjoint(targets, again)) {
      throw new BadCall(
          "--offerAgain has a kind that is also the --target, and that cannot foretell a repeat."
              + " Leave it out. To offer users their own books, give --repeats=mixed.");
    }
    EnumMap<Role, String> columns = new EnumMap<>(Role.class);
    Arrays.stream(Role.values())
        .filter(role -> !values.getOrDefault(role.option, "").isEmpty())
        .forEach(role -> columns.put(role, values.get(role.option)));
    Set<Role> named =
        Arrays.stream(Role.values())
            .filter(role -> given.containsKey(role.option))
            .collect(toSet());
    return new EventColumns(columns, named, targets, again, names);
  }

  private static List<String> kinds(@Nullable String list, KindNames names) {
    return Inputs.list(list).stream().map(names::spell).toList();
  }

  public @Nullable String time() {
    return columns.get(Role.TIME);
  }

  public @Nullable String kind() {
    return columns.get(Role.KIND);
  }

  public boolean has(Role role) {
    return columns.containsKey(role);
  }

  /** Whether a reading can be told from a repeat, and a user's orders from one another. */
  public boolean hasOrders() {
    return has(Role.TIME) || has(Role.ORDER);
  }

  public EventColumns with(Role role, @Nullable String name) {
    EnumMap<Role, String> changed = new EnumMap<>(columns);
    changed.compute(role, (same, old) -> name);
    return new EventColumns(changed, named, targets, offeredAgain, kindNames);
  }

  /** The columns that a file must have. */
  List<String> required() {
    return columns.keySet().stream().filter(role -> !isOptional(role)).map(columns::get).toList();
  }

  /** A model's log had them, but yesterday's or a message need not. */
  private boolean isOptional(Role role) {
    return (role == Role.ORDER || role == Role.QUANTITY) && !named.contains(role);
  }

  /**
   * The columns of this file. Those that are {@code sought} are found by their usual names, unless
   * an option settles them.
   */
  EventColumns in(Columns file, Set<Role> sought, int[] ids) {
    EventColumns found = this;
    for (Role role : List.of(Role.TIME, Role.ORDER, Role.QUANTITY)) {
      String name = columns.get(role);
      boolean isLacking = name != null && isOptional(role) && !file.has(name);
      if (isLacking || (name == null && sought.contains(role) && !named.contains(role))) {
        found = found.with(role, usual(role, file, ids).orElse(null));
      }
    }
    return found;
  }

  /** The column with a usual name for the role, unless it is read as something else. */
  Optional<String> usual(Role role, Columns file, int[] ids) {
    Optional<String> name =
        switch (role) {
          case TIME -> file.usualTime();
          case ORDER -> OrderColumns.order(file, ids[0]);
          // Views and purchases do not add up.
          default -> has(Role.KIND) ? Optional.empty() : OrderColumns.quantity(file);
        };
    return name.filter(
        usual ->
            Stream.concat(Arrays.stream(ids).mapToObj(file.names()::get), required().stream())
                .noneMatch(other -> Columns.isSame(usual, other)));
  }

  /** Those of a test, which may have any of them. Without a kind, all its rows are targets. */
  EventColumns ofTest(Columns test, boolean needsTimes, @Nullable String kindColumn) {
    EnumMap<Role, String> own = new EnumMap<>(columns);
    own.compute(Role.KIND, (role, name) -> targets.isEmpty() ? null : kindColumn);
    own.values().removeIf(name -> !test.has(name));
    own.compute(
        Role.TIME,
        (role, name) ->
            !needsTimes || time() == null
                ? null
                : name != null ? name : test.usualTime().orElse(null));
    return new EventColumns(
        own, named, own.containsKey(Role.KIND) ? targets : List.of(), List.of(), kindNames);
  }

  /** Where a column is among those that are picked, after the user and the book; or -1. */
  int placeOf(Role role) {
    return has(role) ? 2 + List.copyOf(columns.keySet()).indexOf(role) : -1;
  }

  /** The file's column for each. */
  int[] findIn(Columns file) {
    return columns.entrySet().stream()
        .mapToInt(
            column ->
                isOptional(column.getKey()) && !file.has(column.getValue())
                    ? -1
                    : file.find(column.getKey().option, column.getValue()))
        .toArray();
  }

  /** An older model may have a target that is offered again. */
  public Kinds kinds() {
    return Kinds.targets(targets)
        .offerAgain(offeredAgain.stream().filter(kind -> !targets.contains(kind)).toList());
  }

  /** The shelves in which only targets count, once the kinds have been checked. */
  public Shelves targetsOf(Shelves shelves) {
    return kind() == null || has(Role.GROUP)
        ? shelves
        : shelves.apply(kinds().check()).apply(kinds().countTargets());
  }
}
