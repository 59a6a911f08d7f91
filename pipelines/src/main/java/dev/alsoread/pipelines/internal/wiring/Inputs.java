package dev.alsoread.pipelines.internal.wiring;

import static java.util.Objects.requireNonNullElse;

import dev.alsoread.pipelines.internal.formats.Layout;
import dev.alsoread.pipelines.internal.input.Condition;
import dev.alsoread.pipelines.internal.input.IdList;
import dev.alsoread.pipelines.internal.input.Input;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.options.InputOptions;
import dev.alsoread.pipelines.internal.options.LogOptions;
import dev.alsoread.pipelines.internal.options.LookupOptions;
import dev.alsoread.pipelines.internal.options.SizeOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens a job's inputs as the options describe them, and remembers which it opened. */
public final class Inputs {
  private final InputOptions options;
  private final Set<String> given;
  private final List<Input> tables = new ArrayList<>();
  private final List<IdList> idLists = new ArrayList<>();

  /** {@code given} has the names of the options that were on the command line. */
  public Inputs(InputOptions options, Set<String> given) {
    this.options = options;
    this.given = given;
  }

  public List<Input> tables() {
    return tables;
  }

  public List<IdList> idLists() {
    return idLists;
  }

  /** Refuses options that would have no effect, for a reason such as "without --lookup". */
  public void refuse(String reason, String... names) {
    for (String name : names) {
      if (given.contains(name)) {
        throw new BadCall("--" + name + " has no effect " + reason + ". Leave it out.");
      }
    }
  }

  private Layout layout() {
    boolean shelfPerLine = options instanceof LogOptions log && log.shelfPerLine();
    return new Layout(
        "",
        options.delimiter(),
        options.header(),
        options.skipLines(),
        options.encoding(),
        options.quoting(),
        options.allowRaggedRows(),
        shelfPerLine);
  }

  /** The main input, filtered by {@code --where}. */
  public Input input(List<String> asked) throws IOException {
    List<String> tests = requireNonNullElse(options.where(), List.of());
    Input input =
        open(
            "input",
            options.input(),
            layout(),
            asked,
            tests.stream().map(Condition::parse).toList());
    if (input.isEmpty()) {
      throw input.noRows();
    }
    return input;
  }

  /** A further log, laid out as the main input is. */
  public Input likeInput(String option, String spec, List<String> asked) throws IOException {
    return open(option, spec, layout(), asked, List.of());
  }

  public Input lookup(LookupOptions lookup, String spec, List<String> asked) throws IOException {
    Layout layout =
        new Layout(
            "lookup",
            lookup.lookupDelimiter(),
            lookup.lookupHeader(),
            lookup.lookupSkipLines(),
            lookup.lookupEncoding(),
            lookup.lookupQuoting(),
            lookup.lookupAllowRaggedRows(),
            false);
    return open("lookup", spec, layout, asked, List.of());
  }

  /** A file that alsoread wrote, so that no layout option applies. */
  public Input saved(String option, String spec, List<String> columns) throws IOException {
    return open(option, spec, Layout.DEFAULT, columns, List.of())
        .choose(List.of(), false, file -> file.findAll(option, columns));
  }

  private Input open(
      String option, String spec, Layout layout, List<String> asked, List<Condition> conditions)
      throws IOException {
    Input input = new Input(option, spec, layout, asked, conditions);
    tables.add(input);
    return input;
  }

  public @Nullable List<String> ids(String option, @Nullable String spec) throws IOException {
    if (spec == null) {
      return null;
    }
    IdList list = IdList.read(option, spec, layout());
    idLists.add(list);
    return list.ids().texts().strings();
  }

  /** The parts of a value such as "isbn, branch". */
  public static List<String> list(@Nullable String value) {
    return value == null
        ? List.of()
        : Arrays.stream(value.split(",", -1)).map(String::strip).toList();
  }

  /** The bytes of {@code --maxOutputSize}, whose units are powers of 1,024. */
  public static long maxOutputSize(SizeOptions options, boolean hasDefault) {
    String size = options.maxOutputSize();
    if (size == null) {
      return hasDefault ? 2L << 30 : Long.MAX_VALUE;
    }
    Matcher parts =
        Pattern.compile("(\\d+(?:\\.\\d+)?) ?(?:([kmgt])i?)?b?")
            .matcher(size.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new BadCall(
          "--maxOutputSize=" + size + " must be a number with k, m, g or t after it, such as 20g.");
    }
    return (long)
        Math.scalb(
            Double.parseDouble(parts.group(1)),
            parts.group(2) == null ? 0 : 10 * (1 + "kmgt".indexOf(parts.group(2))));
  }
}
