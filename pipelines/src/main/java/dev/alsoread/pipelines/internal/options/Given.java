package dev.alsoread.pipelines.internal.options;

import static java.util.Objects.requireNonNull;

import dev.alsoread.pipelines.internal.messages.BadCall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The values of a call's options, from its command line and its {@code --config}. */
public final class Given {
  private final Map<String, Object> values;
  private final Set<String> configured;
  private final List<String> passedOver = new ArrayList<>();

  /** {@code configured} are the names that the command line does not have. */
  public Given(Map<String, Object> values, Set<String> configured) {
    this.values = new HashMap<>(values);
    this.configured = configured;
  }

  /** The options, which no longer show one once it is passed over. */
  public <T extends RunOptions> T as(Class<T> type) {
    return Option.bind(type, values);
  }

  /** Gives an option this value, unless the call has one. */
  public void assume(String name, Object value) {
    values.putIfAbsent(name, value);
  }

  /** Gives an option the value of another, unless the call has one for it. */
  public void share(String from, String to) {
    if (has(from)) {
      values.putIfAbsent(to, values.get(from));
    }
  }

  /** The same options, which a run may change without changing these. */
  public Given copy() {
    return new Given(values, configured);
  }

  /** A copy with one more value. */
  public Given with(String name, String value) {
    Given copy = copy();
    copy.values.put(name, value);
    return copy;
  }

  public boolean has(String name) {
    return values.containsKey(name);
  }

  /** The value of an option that the call has. */
  public String text(String name) {
    return requireNonNull(values.get(name)).toString();
  }

  /**
   * Refuses options that would have no effect, or passes over those that may be for another run.
   */
  public void refuse(String reason, String... names) {
    for (String name : names) {
      if (has(name) && !configured.contains(name)) {
        throw new BadCall("--" + name + " has no effect " + reason + ". Leave it out.");
      }
      if (values.remove(name) != null) {
        passedOver.add(
            "--" + name + " of --config is passed over: it has no effect " + reason + ".");
      }
    }
  }

  /** Lets an option on the command line win over others of {@code --config} that rule it out. */
  public void prefer(String name, String... others) {
    if (has(name) && !configured.contains(name)) {
      Arrays.stream(others)
          .filter(configured::contains)
          .forEach(other -> refuse("with --" + name, other));
    }
  }

  public List<String> describePassedOver() {
    return passedOver;
  }
}
