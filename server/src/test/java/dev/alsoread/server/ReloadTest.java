package dev.alsoread.server;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.apache.commons.lang3.function.FailableRunnable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloadTest {
  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private void fit(String other) throws IOException {
    Served.batch(
        "--pipeline=fit --overwrite --output="
            + folder
            + "/model/ --input="
            + write("log.csv", "user,book\n1,A\n1,X\n2,A\n2,X\n".replace("X", other)));
  }

  @Test
  void changedFilesAreTakenUpAndDamagedOnesRefused() throws IOException {
    fit("B");
    String options =
        "--model="
            + folder
            + "/model --history="
            + write("history.csv", "user,book\nann,A\n")
            + " --lookup="
            + write("books.csv", "book,title\nA,a\nB,b\nC,c\n")
            + " --candidates="
            + write("offered.txt", "A\nB\nC\n")
            + " --withoutUsers="
            + write("gone.txt", "nobody\n");
    try (Served server = new Served(options)) {
      assertThat(server.column("/v1/books/A/similar", "similar_book_title"), contains("b"));

      assertThat(after(server, () -> fit("C")), is("loaded"));
      assertThat(server.column("/v1/books/A/similar", "similar_book_title"), contains("c"));

      assertThat(after(server, () -> write("books.csv", "book,title\nA,a\nC,new\n")), is("loaded"));
      assertThat(server.column("/v1/users/ann/recommend", "book_title"), contains("new"));

      assertThat(after(server, () -> write("gone.txt", "ann\n")), is("loaded"));
      assertThat(server.items("/v1/users/ann/recommend"), is(server.items("/v1/popular")));

      assertThat(after(server, () -> write("offered.txt", "<html>502</html>")), is("refused"));
      assertThat(after(server, () -> write("offered.txt", "A\nC\n")), is("loaded"));
      assertThat(after(server, () -> write("books.csv", "book,title\n")), is("refused"));
      assertThat(
          after(server, () -> write("model/model.bin", "alsoread model, format 2\n")),
          is("refused"));
      assertThat(server.column("/v1/similar?book=A&top=5", "similar_book_title"), contains("new"));
      assertThat(server.log(), containsString("is damaged"));
    }
  }

  /** The outcome of the reload that follows a change. */
  private static String after(Served server, FailableRunnable<IOException> change)
      throws IOException {
    Supplier<JsonNode> reload = () -> Served.json(server.get("/health").body()).get("reload");
    JsonNode before = reload.get();
    change.run();
    Served.await(() -> !reload.get().equals(before));
    return reload.get().get("outcome").asText();
  }

  @Test
  void aModelOfFormat1SaysWhatItLacks() {
    try (Served server = new Served("--model=../pipelines/src/test/resources/stored/1/model")) {
      assertThat(server.column("/v1/recommend?book=B01", "book"), hasSize(10));
      assertThat(server.get("/v1/books/B01/similar").statusCode(), is(409));
      assertThat(server.get("/v1/cart?book=B01").body(), containsString("Fit it again"));
    }
  }
}
