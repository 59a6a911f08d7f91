package org.example.lending;

import dev.alsoread.transforms.FanOutByBook;
import dev.alsoread.transforms.GroupByUser;
import dev.alsoread.transforms.Measure;
import dev.alsoread.transforms.Readings;
import dev.alsoread.transforms.SimilarBooks;
import dev.alsoread.transforms.steps.Intake;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.NeighboursView;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.PCollection;

/** Writes "readers also read" lists the fast way: {@code AlsoRead LOG FOLDER}. */
public final class AlsoRead {
  private AlsoRead() {}

  public static void main(String[] arguments) throws IOException {
    Pipeline pipeline =
        Pipeline.create(
            PipelineOptionsFactory.fromArgs(
                    "--enforceImmutability=false", "--enforceEncodability=false")
                .create());
    int cores = Runtime.getRuntime().availableProcessors();
    Files.createDirectories(Path.of(arguments[1]));
    lists(pipeline.apply(Create.of(LogRange.cut(arguments[0], cores))), cores, arguments[1]);
    pipeline.run().waitUntilFinish();
  }

  static PCollection<String> lists(PCollection<LogRange> ranges, int cores, String folder) {
    return ranges
        .apply(Readings.parse((range, readings) -> range.forEach(readings::add)))
        .apply(GroupByUser.create().withParallelism(cores))
        .apply(FanOutByBook.create())
        .apply(SimilarBooks.by(Measure.cosine()).withTop(20).withMinShared(1).via(writing(folder)));
  }

  /** Each bundle writes a file, and emits its name. Only emitted files count: bundles may rerun. */
  static Step<NeighboursView, String> writing(String folder) {
    return Step.of(
        StringUtf8Coder.of(),
        (sides, out) -> {
          StringBuilder rows = new StringBuilder();
          return Intake.of(list -> append(list, rows), () -> out.accept(save(rows, folder)));
        });
  }

  private static void append(NeighboursView list, StringBuilder rows) {
    for (int i = 0; i < list.size(); i++) {
      rows.append(list.book()).append(',').append(i + 1).append(',').append(list.neighbour(i));
      rows.append(',').append(list.score(i)).append(',').append(list.sharedReaders(i)).append('\n');
    }
  }

  private static String save(CharSequence rows, String folder) {
    try {
      return Files.writeString(Path.of(folder, "part-" + UUID.randomUUID()), rows).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
