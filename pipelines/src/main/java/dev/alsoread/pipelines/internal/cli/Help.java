package dev.alsoread.pipelines.internal.cli;

import static java.util.stream.Collectors.joining;

import dev.alsoread.pipelines.internal.jobs.JobType;
import dev.alsoread.pipelines.internal.options.Option;
import dev.alsoread.pipelines.internal.options.RunOptions;
import java.util.Arrays;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;

/** The text of {@code --help}. */
final class Help {
  private static final int WIDTH = 100;
  private static final int INDENT = 28;

  private Help() {}

  static String overview() {
    return """
    alsoread: co-readers, joins and recommendations from a log of who read which book

    Usage: alsoread --pipeline=NAME --input=PATH [--output=PATH] [options]

    Pipelines:
    %s
    --pipeline=NAME --help lists a pipeline's options.
    %s\
    """
        .formatted(
            Arrays.stream(JobType.values())
                .map(type -> String.format("  %-15s%s\n", type, type.summary()))
                .collect(joining()),
            footer());
  }

  static String of(JobType type) {
    RunOptions defaults = Option.bind(type.options(), Map.of());
    String options =
        Option.allOf(type.options()).stream()
            .map(option -> entry(option.usage(), option.describe(defaults)))
            .collect(joining());
    return type
        + ": "
        + type.summary()
        + "\n\nExample: "
        + type.example()
        + "\n\nOptions:\n"
        + options
        + "\n"
        + footer();
  }

  private static String entry(String usage, String description) {
    String margin = "\n" + " ".repeat(INDENT);
    String head =
        usage.length() + 4 > INDENT
            ? "  " + usage + margin
            : StringUtils.rightPad("  " + usage, INDENT);
    return head + WordUtils.wrap(description, WIDTH - INDENT, margin, false) + "\n";
  }

  private static String footer() {
    return """
    --runner=DirectRunner|FlinkRunner|SparkRunner chooses the engine, and its own options work too.
    --tempLocation=FOLDER is where work is staged; by default beside the output.
    Exit code 0: done. 1: the data or the run failed. 2: the call is wrong.
    """;
  }
}
