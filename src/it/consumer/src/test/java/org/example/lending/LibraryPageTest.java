package org.example.lending;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.not;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Every Java and XML block of docs/library.md is a passage of this project. */
class LibraryPageTest {
  private static final Path SOURCES = Path.of("src/main/java/org/example/lending");

  @Test
  void showsThisCode() throws IOException {
    StringBuilder code = new StringBuilder();
    for (File source : SOURCES.toFile().listFiles()) {
      code.append(Files.readString(source.toPath()));
    }
    assertBlocksAreIn("java", code.toString());
  }

  @Test
  void showsTheseDependencies() throws IOException {
    assertBlocksAreIn("xml", Files.readString(Path.of("pom.xml")));
  }

  private static void assertBlocksAreIn(String language, String source) throws IOException {
    List<String> blocks =
        Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
            .matcher(Files.readString(Path.of("../../../docs/library.md")))
            .results()
            .map(block -> block.group(1))
            .toList();

    assertThat(blocks, not(empty()));
    blocks.forEach(block -> assertThat(unindented(source), containsString(unindented(block))));
  }

  private static String unindented(String text) {
    return text.lines().map(String::strip).collect(joining("\n"));
  }
}
