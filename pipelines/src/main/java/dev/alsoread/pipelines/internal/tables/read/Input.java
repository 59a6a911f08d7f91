package dev.alsoread.pipelines.internal.tables.read;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.joining;

import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.places.files.Location;
import dev.alsoread.pipelines.internal.places.staging.Ledger;
import dev.alsoread.pipelines.internal.places.staging.Staging;
import dev.alsoread.pipelines.internal.tables.Layout;
import dev.alsoread.pipelines.internal.tables.Split;
import dev.alsoread.pipelines.internal.tables.TableFile;
import dev.alsoread.pipelines.internal.tables.detect.Columns;
import dev.alsoread.pipelines.internal.tables.detect.Source;
import dev.alsoread.pipelines.internal.tables.detect.TableFiles;
import dev.alsoread.pipelines.internal.tables.values.Condition;
import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.util.construction.SplittableParDo;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** The files that one option names, with their layouts known and their columns picked. */
public final class Input {
  static final long MIN_SPLIT_BYTES = 2 << 20;
  static final long MAX_SPLIT_BYTES = 256 << 20;

  private final Source source;
  private final Layout layout;
  private final Filter filter;
  private final List<Columns> files;
  private final List<ColumnChoice> choices = new ArrayList<>();
  private Picks picks = Picks.single(List.of());
  private Assignment.@Nullable Users users;
  private int orderGroups;
  private List<Assignment> splits = List.of();

  /** {@code files} are those of the source that have anything in them. */
  public Input(Source source, Layout layout, List<Columns> files, Filter filter) {
    this.source = source;
    this.layout = layout;
    this.files = files;
    this.filter = filter;
  }

  /** Whether no file has so much as a header. */
  public boolean isEmpty() {
    return files.isEmpty();
  }

  public Refusal noRows() {
    return new Refusal(
        "--" + option() + "=" + source.spec() + " has no rows. Check the export that makes it.");
  }

  /** The first file's columns. An empty input has none, and is refused. */
  public Columns columns() {
    if (isEmpty()) {
      throw noRows();
    }
    return files.get(0);
  }

  /** Picks each file's columns, the ids first. */
  public Input pick(Picks picks, Function<Columns, int[]> picker) {
    this.picks = picks;
    files.forEach(file -> choices.add(ColumnChoice.of(file, picker, picks, filter)));
    return this;
  }

  /** Picks columns on a worker. */
  public interface Picker extends Function<Columns, int[]>, Serializable {}

  /** What reads the messages of a stream, which have no splits. */
  public MessageReader messages(Picker picker, Staging staging) {
    return new MessageReader(columns().file().entry(), rules(staging, Rejects.NONE), picker);
  }

  private Assignment.Rules rules(Staging staging, Rejects rejects) {
    return new Assignment.Rules(
        option(), layout, filter, picks, users, orderGroups > 0, staging, rejects);
  }

  /**
   * Makes the picked columns readable for workers. It must come before the rows are cut or sized.
   */
  public void fetch(Staging staging) throws IOException {
    for (int i = 0; i < choices.size(); i++) {
      ColumnChoice choice = choices.get(i);
      TableFile file = source.fetch(choice.file(), choice.needed(), staging);
      choices.set(i, choice.in(file));
    }
  }

  /** Keeps only these of the picked columns, in this order. */
  public void keep(int[] places) {
    choices.replaceAll(
        choice ->
            new ColumnChoice(
                choice.file(),
                Arrays.stream(places).map(place -> choice.picked()[place]).toArray(),
                choice.tested(),
                choice.kind(),
                choice.pathValues()));
  }

  /** Gives {@code out} the first rows of a fetched input, and keeps no account of them. */
  public void sample(int rows, Staging staging, Consumer<InputRow> out) {
    final class Enough extends RuntimeException {}
    List<Assignment> accounted = splits;
    int[] left = {rows};
    try {
      for (Assignment split : cut(staging, 1, Rejects.NONE)) {
        split.readAgain(
            row -> {
              out.accept(row);
              if (--left[0] == 0) {
                throw new Enough();
              }
            });
      }
    } catch (Enough enough) {
      // A file's reader has no other way to stop.
    } finally {
      splits = accounted;
    }
  }

  /**
   * Applies to the splits that are cut from now on.
   *
   * @param userColumns the picked columns that make up a user
   */
  public void leaveOut(UserFilter filter, int[] userColumns) {
    users = filter.isEmpty() ? null : new Assignment.Users(filter, userColumns);
  }

  /**
   * Leaves the judging of empty cells to a later step, which has the orders in so many groups. Each
   * files a ledger under {@link #nameOfOrders}.
   */
  public void judgeByOrder(int groups) {
    orderGroups = groups;
  }

  public static String nameOfOrders(String option, int group) {
    return option + "Orders" + group;
  }

  Assignment.@Nullable Users users() {
    return users;
  }

  public List<Condition> conditions() {
    return filter.conditions();
  }

  /** The conditions that test a picked column. */
  public List<Condition> conditionsOn(int picked) {
    ColumnChoice first = choices.get(0);
    return IntStream.range(0, first.tested().length)
        .filter(i -> first.tested()[i] == first.picked()[picked])
        .mapToObj(filter.conditions()::get)
        .toList();
  }

  /** How many columns are picked. */
  public int width() {
    return choices.isEmpty() ? 0 : choices.get(0).picked().length;
  }

  /** What the first file calls a picked column. */
  public String nameOf(int picked) {
    return columns().names().get(choices.get(0).picked()[picked]);
  }

  public String option() {
    return source.option();
  }

  public Source source() {
    return source;
  }

  /** What is doubtful before a row has been read. */
  public List<String> warnings() {
    return Stream.of(
            source.warning().stream(),
            filter.conditions().stream().flatMap(condition -> condition.warning().stream()))
        .flatMap(identity())
        .distinct()
        .toList();
  }

  public String describeLayout() {
    return isEmpty()
        ? "empty"
        : files.stream().map(file -> file.file().describe()).distinct().collect(joining(" and "))
            + IntStream.range(0, picks.ids().size())
                .mapToObj(this::describeId)
                .collect(joining(", ", "; ", ""));
  }

  private String describeId(int id) {
    return picks.ids().get(id).noun()
        + " in "
        + (Columns.isName(nameOf(id))
            ? Words.quote(nameOf(id))
            : "column " + (choices.get(0).picked()[id] + 1));
  }

  public String describe() {
    int count = source.fileCount();
    return "Reading "
        + source.spec()
        + (count <= 1 ? "" : " (" + count + " files)")
        + ": "
        + describeLayout()
        + ".";
  }

  /** Whether the rows, once decompressed, take at most this many bytes. */
  public boolean fitsIn(long bytes) {
    long left = bytes;
    for (Iterator<ColumnChoice> each = choices.iterator(); left >= 0 && each.hasNext(); ) {
      TableFile file = each.next().file();
      try {
        left -= file.plainSize(left);
      } catch (IOException e) {
        throw TableFiles.unreadable(file.entry(), layout, e);
      }
    }
    return left >= 0;
  }

  /** About how large the rows are as plain text. */
  public long roughSize() {
    return choices.stream().mapToLong(choice -> choice.file().roughSize()).sum();
  }

  /** Cuts the files into splits for this many workers. */
  public List<Assignment> cut(Staging staging, int parallelism, Rejects rejects) {
    long bytes = choices.stream().mapToLong(choice -> choice.file().entry().size()).sum();
    long pieces = parallelism * (bytes / (parallelism * MAX_SPLIT_BYTES) + 1);
    long splitBytes = Math.max(MIN_SPLIT_BYTES, (bytes + pieces - 1) / pieces);
    Assignment.Rules rules = rules(staging, rejects);
    List<Assignment> all = new ArrayList<>();
    for (ColumnChoice choice : choices) {
      Location.Entry entry = choice.file().entry();
      try {
        List<Split> cut = choice.file().cut(splitBytes);
        for (int i = 0; i < cut.size(); i++) {
          all.add(
              new Assignment(
                  all.size(), choice, cut.get(i), i == 0, entry.size() / cut.size(), rules));
        }
      } catch (IOException e) {
        throw TableFiles.unreadable(entry, layout, e);
      }
    }
    splits = all;
    return all;
  }

  /** The same splits as elements. */
  public PCollection<Assignment> splits(
      Pipeline pipeline, Staging staging, int parallelism, Rejects rejects) {
    Read.Bounded<Assignment> read = Read.from(new Assignments(cut(staging, parallelism, rejects)));
    // These would turn the read into a primitive one, after a tenth of a second of translating it.
    // A portable runner has no such primitive.
    String runner = pipeline.getOptions().getRunner().getSimpleName();
    return pipeline.apply(
        "Splits of " + option(),
        runner.matches(".*(Direct|Flink|Spark)Runner")
            ? new SplittableParDo.PrimitiveBoundedRead<>(read)
            : read);
  }

  /** The account of a finished run. */
  public RowAccount account(Staging staging) throws IOException {
    List<Ledger> ledgers = new ArrayList<>();
    for (int split = 0; split < splits.size(); split++) {
      ledgers.add(
          staging
              .ledger(option() + split)
              .orElseThrow(
                  () ->
                      new Refusal(
                          "The runner reported success, but part of --"
                              + option()
                              + " was not read. Was the job submitted detached?")));
    }
    for (int group = 0; group < orderGroups; group++) {
      staging.ledger(nameOfOrders(option(), group)).ifPresent(ledgers::add);
    }
    return new RowAccount(this, splits, Ledger.sum(ledgers));
  }
}
