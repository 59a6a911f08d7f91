package dev.alsoread.pipelines;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.startsWith;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest extends Calls {
  private static final String SHELVES = "--pipeline=shelves " + READINGS;

  private static List<String> rowsOf(Map<String, String> files) {
    return files.entrySet().stream()
        .filter(file -> file.getKey().contains("part-"))
        .flatMap(part -> part.getValue().lines().skip(1))
        .sorted()
        .toList();
  }

  @Test
  void formatsKeepAwkwardIds() {
    write("log", "user,book\n\"a,b\",x|y\n\"a,b\",\"q\"\"\"\n=1+1,-5\n=1+1,é\n");
    String call = "--pipeline=shelves --input=@log --format=";

    assertThat(
        output(call + "csv"),
        is("user,book_count,books\n=1+1,2,-5|é\n\"a,b\",2,\"\"\"q\"\"\"\"\"\"|\"\"x|y\"\"\"\n"));
    assertThat(
        output(call + "tsv"),
        startsWith("user\tbook_count\tbooks\n=1+1\t2\t-5|é\na,b\t2\t\"\"\"q"));
    assertThat(output(call + "excel"), startsWith("\uFEFFuser,book_count,books\n'=1+1,2,'-5|é\n"));
    assertThat(
        output(call + "jsonl"),
        is(
            "{\"user\":\"=1+1\",\"book_count\":2,\"books\":[\"-5\",\"é\"]}\n"
                + "{\"user\":\"a,b\",\"book_count\":2,\"books\":[\"q\\\"\",\"x|y\"]}\n"));
    assertFails(1, call + "hadoop", "cannot hold 'a,b'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "jsonl", "tsv"})
  void aResultReadsBackAsItsRows(String format) {
    succeed("--pipeline=co-readers --output=@rows." + format + " " + READINGS);
    write("users", "user\n4\n");

    assertThat(
        output("--pipeline=co-readers --input=@rows." + format),
        is(output("--pipeline=co-readers " + READINGS)));
    assertThat(
        output("--pipeline=join --join=semi --key=user --lookup=@users --input=@rows." + format),
        containsString(
            format.equals("jsonl") ? "4,A,2,\"[\"\"1\"\",\"\"2\"\"]\"" : "4,A,2,1|2,2,B|C\n"));
  }

  @Test
  void anExistingOutputNeedsOverwrite() throws IOException {
    write("out.csv", "old");
    write("notes.json", "mine");

    assertFails(2, SHELVES + " --output=@out.csv", "exists already", "--overwrite");
    assertFails(2, SHELVES + " --summary=@notes.json", "exists already");
    assertThat(snapshot(""), is(Map.of("out.csv", "old", "notes.json", "mine")));
    succeed(SHELVES + " --output=@out.csv --overwrite --summary=@run.json");
    succeed(SHELVES + " --summary=@run.json");
    assertThat(read("out.csv"), is(output(SHELVES)));
  }

  @Test
  void aFolderKeepsNoStalePartAndLosesNoOtherFile() throws IOException {
    succeed(SHELVES + " --output=@out/ --partitionBy=user");
    write("out/notes.txt", "mine");
    assertFails(2, SHELVES + " --output=@out/", "--overwrite");

    succeed("--pipeline=shelves --output=@out/ --overwrite " + LOANS);

    SortedMap<String, String> files = snapshot("out");
    assertThat(rowsOf(files), is(output("--pipeline=shelves " + LOANS).lines().skip(1).toList()));
    json("out/_SUCCESS")
        .get("parts")
        .forEach(part -> assertThat(files.remove(part.asText()), startsWith("user,")));
    assertThat(files.keySet(), contains("_SUCCESS", "notes.txt"));
  }

  @Test
  void anotherProgramsResultIsNotReplaced() {
    write("out/_SUCCESS", "");
    assertFails(2, SHELVES + " --output=@out/ --overwrite", "another program's result");
  }

  @Test
  void aCommitThatFailsHalfwayIsUndone() throws IOException {
    succeed(SHELVES + " --output=@out/");
    write("out/user=3", "a file where a partition's folder must go");
    Map<String, String> before = snapshot("");

    assertFails(1, SHELVES + " --output=@out/ --overwrite --partitionBy=user", "user=3");
    assertThat(snapshot(""), is(before));
  }

  @Test
  void anOutputMayNotOverlapAnInput() throws IOException {
    Files.createSymbolicLink(folder.resolve("link.csv"), write("in/log.csv", "1,A\n"));

    for (String paths :
        List.of(
            "in/log.csv --output=@link.csv",
            "in --output=@in/out.csv",
            "in/log.csv --output=@in/",
            "in/*.csv --output=@in/new.csv",
            "in --rejects=@in/../in/log.csv")) {
      assertFails(2, "--pipeline=shelves --overwrite --input=@" + paths, "overlaps --input");
    }
  }

  @ParameterizedTest
  @CsvSource({"in[1],*.csv", "{in,*.csv", "in,lo?.csv", "in,l[oa]g.csv"})
  void anOutputThatThePatternWouldMatchIsRefused(String name, String pattern) {
    write(name + "/log.csv", "user,book\n1,A\n");
    String shelves = "--pipeline=shelves --input=@" + name + "/" + pattern + " --output=@" + name;

    assertFails(
        2, shelves + (pattern.startsWith("lo") ? "/lot.csv" : "/lag.csv"), "overlaps --input");
    succeed(shelves + "/other.tsv");
  }

  @Test
  void noPartitionValueLeavesTheOutput() throws IOException {
    write(
        "facts",
        "key,v\n1,../x\n1,a/b\n1,\n1,..\n1," + "é".repeat(500) + "\n1," + "é".repeat(501) + "\n");
    write("lookup", "key\n1\n");

    succeed(
        "--pipeline=join --input=@facts --lookup=@lookup --key=key --partitionBy=v"
            + " --output=@deep/out/");

    assertThat(rowsOf(snapshot("deep/out")), hasSize(6));
    assertThat(
        snapshot("deep").keySet(),
        everyItem(matchesPattern("out(/_SUCCESS|/v=[^/]+(/part-[^/]+)?)?")));
    assertThat(
        snapshot("deep/out").keySet(),
        hasItems("v=..%2Fx", "v=a%2Fb", "v=..", "v=__HIVE_DEFAULT_PARTITION__"));
  }

  @Test
  void tooManyPartitionsAreRefused() throws IOException {
    write(
        "log", IntStream.rangeClosed(0, 10_000).mapToObj(user -> user + ",A\n").collect(joining()));

    assertFails(
        1,
        "--pipeline=shelves --input=@log --partitionBy=user --output=@out/",
        "limit of 10,000 values");
    assertThat(snapshot("").keySet(), contains("log"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"co-readers", "fan-out", "co-readers --unreadOnly", "co-readers --maxListed=3"})
  void theSizeLimitIsExact(String pipeline) throws IOException {
    String call = "--pipeline=" + pipeline + " " + LOANS;
    String whole = output(call);
    int size = whole.length() - whole.indexOf('\n') - 1;

    assertThat(output(call + " --maxOutputSize=" + size), is(whole));
    assertFails(
        1,
        call + " --output=@out.csv --maxOutputSize=" + (size - 1),
        "would be at least",
        "KB",
        "raise --maxOutputSize");
    assertThat(snapshot("").keySet(), empty());
  }

  @Test
  void runsAimedAtOneOutputNeverMixTheirParts() throws IOException {
    List<String> calls =
        IntStream.range(0, 4)
            .mapToObj(
                run ->
                    "--pipeline=shelves --input="
                        + write("log" + run, randomLog(2000 + run, 100, 50)))
            .toList();
    ExecutorService threads = Executors.newCachedThreadPool();

    calls.stream()
        .map(
            call ->
                CompletableFuture.runAsync(
                    () -> succeed(call + " --output=@out/ --overwrite --partitionBy=user"),
                    threads))
        .toList()
        .forEach(CompletableFuture::join);
    threads.shutdown();

    assertThat(
        calls.stream().map(call -> output(call).lines().skip(1).sorted().toList()).toList(),
        hasItem(rowsOf(snapshot("out"))));
  }
}
