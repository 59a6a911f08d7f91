package dev.alsoread.pipelines;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.stringContainsInOrder;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.alsoread.pipelines.internal.cli.Command;
import dev.alsoread.pipelines.internal.cli.Engine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command in this JVM. In an argument, '@' stands for the test's own folder. */
abstract class Calls {
  static final String CASES = "src/test/resources/cases/";
  static final String READINGS = "--input=" + CASES + "co-readers/readings.txt";
  static final String LOANS = "--input=../src/examples/library/loans.csv";
  static final String TITLES = "--lookup=../src/examples/library/books.csv";

  @TempDir Path folder;

  record Result(int code, String out, String err) {}

  /** {@code line} is split at spaces; {@code more} are passed as they are. */
  Result call(String line, String... more) {
    return call(new TestEngine(), new ByteArrayOutputStream(), line, more);
  }

  Result call(Engine engine, OutputStream out, String line, String... more) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int code =
        new Command(engine, out, new PrintStream(err, true, UTF_8), false)
            .run(arguments(line, more));
    return new Result(
        code,
        out instanceof ByteArrayOutputStream bytes ? bytes.toString(UTF_8) : "",
        err.toString(UTF_8));
  }

  List<String> arguments(String line, String... more) {
    return Stream.concat(Arrays.stream(line.split(" +")), Arrays.stream(more))
        .map(argument -> argument.replace("=@", "=" + folder + "/"))
        .toList();
  }

  Result succeed(String line, String... more) {
    Result result = call(line, more);
    assertThat(result.err(), result.code(), is(0));
    return result;
  }

  String output(String line, String... more) {
    return succeed(line, more).out();
  }

  /** The rows of a run that succeeds, without their header. */
  List<String> rows(String line, String... more) {
    return output(line, more).lines().skip(1).toList();
  }

  /** What a run that succeeds says under {@code --quiet}. */
  String warnings(String line, String... more) {
    return succeed(line + " --quiet", more).err();
  }

  /** Expects this exit code, no output, and a few lines with these words and no stack trace. */
  void assertFails(int code, String line, String... words) {
    Result result = call(line);
    assertThat(result.err(), result.code(), is(code));
    assertThat(result.out(), is(""));
    assertThat(
        result.err(),
        allOf(
            stringContainsInOrder(words),
            not(containsString("Exception")),
            not(containsString("\tat "))));
  }

  Path write(String name, String text) {
    return write(name, text.getBytes(UTF_8));
  }

  Path write(String name, byte[] bytes) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      return Files.write(folder.resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  static String expected(String name) throws IOException {
    return Files.readString(Path.of(CASES + name));
  }

  JsonNode json(String name) throws IOException {
    return new ObjectMapper().readTree(read(name));
  }

  /** Everything under a folder, hidden or not, with each file's bytes. */
  SortedMap<String, String> snapshot(String name) throws IOException {
    SortedMap<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder.resolve(name))) {
      for (Path path : paths.skip(1).toList()) {
        files.put(
            folder.resolve(name).relativize(path).toString(),
            Files.isDirectory(path) ? "/" : Files.readString(path, ISO_8859_1));
      }
    }
    return files;
  }

  static List<List<String>> parse(String csv) {
    return CsvReader.builder().ofCsvRecord(csv).stream().map(CsvRecord::getFields).toList();
  }

  /** A seeded log of user,book lines. */
  static String randomLog(int rows, int users, int books) {
    Random random = new Random(rows);
    return IntStream.range(0, rows)
        .mapToObj(
            i ->
                "u"
                    + random.nextInt(users)
                    + ",b"
                    + random.nextInt(1 + random.nextInt(books))
                    + "\n")
        .collect(joining());
  }
}
