package dev.alsoread.pipelines;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.stringContainsInOrder;

import dev.alsoread.pipelines.internal.cli.Engine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.BrokenOutputStream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a run ends, what it says and what it leaves are true. */
class EndingsTest extends Calls {
  private static final String SHELVES = "--pipeline=shelves --input=@log --summary=@run.json";

  /** An engine that runs {@code action} once the inputs have been opened. */
  private static Engine after(Runnable action) {
    return new TestEngine() {
      @Override
      public int prepare(PipelineOptions options, Supplier<Path> scratch, boolean isVerbose) {
        action.run();
        return super.prepare(options, scratch, isVerbose);
      }
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,A\n2,C\n", "1,A\n", "\u00FF\u00FF"})
  void anInputThatChangesKeepsTheOldOutput(String rewritten) throws IOException {
    write("log", "1,A\n2,B\n");
    write("out.csv", "old");

    Result result =
        call(
            after(() -> write("log", rewritten.getBytes(ISO_8859_1))),
            new ByteArrayOutputStream(),
            SHELVES + " --output=@out.csv --overwrite");

    assertThat(result.code(), is(1));
    assertThat(result.err(), containsString("log was changed, replaced or removed"));
    assertThat(read("out.csv"), is("old"));
  }

  @Test
  void tooFewRowsKeepTheOldOutput() throws IOException {
    write("log", "1,A\n2,B\n");
    write("out.csv", "old");

    assertFails(1, SHELVES + " --output=@out.csv --overwrite --minRows=3", "2 rows", "--minRows=3");
    assertThat(read("out.csv"), is("old"));
    assertThat(rows(SHELVES + " --minRows=2"), hasSize(2));
  }

  @Test
  void aClosedPipeStillGetsItsAccounts() throws IOException {
    write("log", "1,A\n2,\n");
    Pipe pipe = Pipe.open();
    pipe.source().close();

    Result result =
        call(
            new TestEngine(),
            Channels.newOutputStream(pipe.sink()),
            SHELVES + " --rejects=@bad.csv --report=@run.html");

    assertThat(result.code(), is(0));
    assertThat(result.err(), containsString("no book"));
    assertThat(snapshot("").keySet(), contains("bad.csv", "log", "run.html", "run.json"));
  }

  @Test
  void aFaultOfStandardOutputInAnyLanguageFailsTheRun() {
    write("log", "1,A\n");

    Result result =
        call(
            new TestEngine(),
            new BrokenOutputStream((Throwable) new IOException("Kein Speicherplatz")),
            SHELVES);

    assertThat(result.code(), is(1));
    assertThat(
        result.err(),
        stringContainsInOrder("Kein Speicherplatz", "Standard output may have some", "free some"));
  }

  @Test
  void aKeyThatRepeatsOnBothSidesIsForecast() {
    write("rows", IntStream.range(0, 400).mapToObj(row -> row % 40 + ",x\n").collect(joining()));

    for (String strategy : List.of("broadcast", "shuffle")) {
      String join =
          "--pipeline=join --key=1 --input=@rows --lookup=@rows --joinStrategy=" + strategy;
      assertThat(
          warnings(join + " --maxOutputSize=1k"),
          containsString("their pairs will be about 26.4 KB"));
      assertThat(warnings(join + " --maxOutputSize=27k"), is(""));
    }
  }

  @Test
  void shelvesTakesTheLimitThatItAdvises() {
    write("log", "1,A\n1,B\n2,A\n");
    assertThat(rows(SHELVES + " --maxShelf=1"), contains("2,1,A"));
  }

  @Test
  void idsWithSpacesSurviveTheHadoopFormat() {
    write("log", "user,book\nAnn Lee,War and Peace\nAnn Lee,Emma\n");
    succeed(SHELVES + " --format=hadoop --output=@shelves");
    assertThat(
        rows("--pipeline=shelves --shelfPerLine --input=@shelves"),
        contains("Ann Lee,2,Emma|War and Peace"));
  }

  @Test
  void noCellOfAnExcelResultOrItsRejectsCanRun() throws IOException {
    write("log", "user,book\n-1,x;=1+1\n2,\"y\n@z\"\n=cmd;+1\n");

    assertThat(
        output(SHELVES + " --format=excel --rejects=@bad.csv"),
        endsWith("\n'-1,1,\"x;'=1+1\"\n2,1,\"\"\"y\n'@z\"\"\"\n"));
    assertThat(read("bad.csv"), endsWith(",'=cmd;'+1\n"));
  }

  @Test
  void aFileIsWhatItsNameSays() throws IOException {
    write("log", "007,A\n");
    succeed(SHELVES + " --output=@out.json");
    succeed(SHELVES + " --output=@out.xlsx");

    assertThat(
        json("out.json").toString(), is("[{\"user\":\"007\",\"book_count\":1,\"books\":[\"A\"]}]"));
    try (ReadableWorkbook book = new ReadableWorkbook(folder.resolve("out.xlsx").toFile());
        java.util.zip.ZipFile zip =
            new java.util.zip.ZipFile(folder.resolve("out.xlsx").toFile())) {
      assertThat(
          book.getFirstSheet().read().get(1).stream().map(cell -> cell.getValue()).toList(),
          contains("007", BigDecimal.ONE, "A"));
      assertThat(
          IOUtils.toString(zip.getInputStream(zip.getEntry("docProps/core.xml")), UTF_8),
          not(containsString("created")));
    }
    assertFails(2, SHELVES + " --output=@out.csv.xz", "not written", ".gz");
    assertFails(2, SHELVES + " --rejects=@bad.zip", "not written");
    assertFails(2, SHELVES + " --output=@out.avro", "not written");
  }

  @Test
  void aSheetsLimitsAreRefused() {
    write("log", IntStream.range(0, 7000).mapToObj(book -> "1," + book + "\n").collect(joining()));
    assertFails(1, SHELVES + " --output=@out.xlsx", "32,767 characters");

    write("rows", "k,x\n".repeat(1024));
    assertFails(
        1,
        "--pipeline=join --key=1 --input=@rows --lookup=@rows --output=@out.xlsx",
        "1,048,575 rows");
  }
}
