package dev.alsoread.pipelines.internal.input;

import static java.util.stream.Collectors.joining;

import dev.alsoread.pipelines.internal.formats.Layout;
import dev.alsoread.pipelines.internal.formats.Split;
import dev.alsoread.pipelines.internal.formats.TableFile;
import dev.alsoread.pipelines.internal.layout.Columns;
import dev.alsoread.pipelines.internal.layout.TableFiles;
import dev.alsoread.pipelines.internal.ledger.Ledger;
import dev.alsoread.pipelines.internal.ledger.Staging;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.storage.Location;
import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.values.PCollection;

/** The files that one option names, with their layouts known and their columns chosen. */
public final class Input {
  static final long MIN_SPLIT_BYTES = 2 << 20;
  static final long MAX_SPLIT_BYTES = 256 << 20;

  private final String option;
  private final String spec;
  private final Location path;
  private final Layout layout;
  private final List<Condition> conditions;
  private final List<Location.Entry> entries;
  private final List<TableFile> files = new ArrayList<>();
  private final List<Choice> choices = new ArrayList<>();
  private String roles = "";
  private int splits;

  /**
   * Looks at the start of each file. A column among {@code asked} that is a name implies a header.
   */
  public Input(
      String option, String spec, Layout layout, List<String> asked, List<Condition> conditions)
      throws IOException {
    this.option = option;
    this.spec = spec;
    this.layout = layout;
    this.conditions = conditions;
    path = Location.of(option, spec);
    entries = TableFiles.find(option, spec, path);
    boolean byName =
        Stream.concat(asked.stream(), conditions.stream().map(Condition::column))
            .anyMatch(Columns::isName);
    for (Location.Entry entry : entries) {
      TableFiles.probe(
              entry,
              layout,
              top ->
                  byName
                      || (!files.isEmpty()
                          && Set.copyOf(top).equals(Set.copyOf(files.get(0).columns()))))
          .ifPresent(files::add);
    }

    for (TableFile file : files) {
      if (file.hasHeader() != files.get(0).hasHeader()) {
        throw new BadCall(
            "Of "
                + files.get(0).entry().location()
                + " and "
                + file.entry().location()
                + ", only one seems to have a header. Set "
                + layout.option("header")
                + "=true or false, or give every file a header.");
      }
    }
  }

  /** Whether no file has so much as a header. */
  public boolean isEmpty() {
    return files.isEmpty();
  }

  public Refusal noRows() {
    return new Refusal(
        "--" + option + "=" + spec + " has no rows. Check the export that makes it.");
  }

  /** The first file's columns. An empty input has none, and is refused. */
  public Columns columns() {
    if (isEmpty()) {
      throw noRows();
    }
    return new Columns(files.get(0), layout);
  }

  /** Chooses each file's columns; {@code names} says what the first few are, for the user. */
  public Input choose(List<String> names, boolean carriesAll, Function<Columns, int[]> chooser) {
    for (TableFile file : files) {
      Columns columns = new Columns(file, layout);
      choices.add(
          new Choice(
              file,
              chooser.apply(columns),
              columns.findAll("where", conditions.stream().map(Condition::column).toList()),
              carriesAll));
    }
    if (isEmpty()) {
      return this;
    }
    int[] first = choices.get(0).chosen();
    roles =
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    names.get(i)
                        + " in "
                        + (columns().hasHeader()
                            ? Words.quote(columns().names().get(first[i]))
                            : "column " + (first[i] + 1)))
            .collect(joining(", ", names.isEmpty() ? "" : "; ", ""));
    return this;
  }

  public String option() {
    return option;
  }

  /** The path as given, and every file that it names. */
  public List<Location> locations() {
    return Stream.concat(Stream.of(path), entries.stream().map(Location.Entry::location)).toList();
  }

  /** The path as it was given. */
  public String spec() {
    return spec;
  }

  public int fileCount() {
    return entries.size();
  }

  public String describeLayout() {
    return isEmpty()
        ? "empty"
        : files.stream().map(TableFile::describe).distinct().collect(joining(" and ")) + roles;
  }

  public String describe() {
    return "Reading "
        + spec
        + (entries.size() == 1 ? "" : " (" + entries.size() + " files)")
        + ": "
        + describeLayout()
        + ".";
  }

  /** Whether the rows, once decompressed, take at most this many bytes. */
  public boolean fitsIn(long bytes) {
    long left = bytes;
    for (Iterator<TableFile> each = files.iterator(); left >= 0 && each.hasNext(); ) {
      TableFile file = each.next();
      try {
        left -= file.plainSize(left);
      } catch (IOException e) {
        throw TableFiles.unreadable(file.entry(), layout, e);
      }
    }
    return left >= 0;
  }

  /** Cuts the files into splits for this many workers. */
  public PCollection<Assignment> splits(
      Pipeline pipeline, Staging staging, int parallelism, boolean keepsRejects) {
    long bytes = files.stream().mapToLong(file -> file.entry().size()).sum();
    long pieces = parallelism * (bytes / (parallelism * MAX_SPLIT_BYTES) + 1);
    long splitBytes = Math.max(MIN_SPLIT_BYTES, (bytes + pieces - 1) / pieces);
    Assignment.Rules rules =
        new Assignment.Rules(option, layout, conditions, staging, keepsRejects);
    List<Assignment> all = new ArrayList<>();
    for (Choice choice : choices) {
      Location.Entry entry = choice.file().entry();
      try {
        List<Split> cut = choice.file().cut(splitBytes);
        for (Split split : cut) {
          all.add(new Assignment(all.size(), choice, split, entry.size() / cut.size(), rules));
        }
      } catch (IOException e) {
        throw TableFiles.unreadable(entry, layout, e);
      }
    }
    splits = all.size();
    return pipeline.apply("Splits of " + option, Read.from(new Assignments(all)));
  }

  /** The account of a finished run. */
  public Account account(Staging staging) throws IOException {
    List<Ledger> ledgers = new ArrayList<>();
    for (int split = 0; split < splits; split++) {
      ledgers.add(
          staging
              .ledger(option + split)
              .orElseThrow(
                  () ->
                      new Refusal(
                          "The runner reported success, but part of --"
                              + option
                              + " was not read. Was the job submitted detached?")));
    }
    return new Account(this, Ledger.sum(ledgers));
  }
}
