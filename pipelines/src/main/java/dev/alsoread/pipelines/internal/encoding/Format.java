package dev.alsoread.pipelines.internal.encoding;

import static java.util.Objects.requireNonNull;

import dev.alsoread.pipelines.internal.messages.BadCall;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Function;

/** The formats that a result can be written in. */
public enum Format {
  CSV("csv", table -> new DelimitedCodec(table, ',', false)),
  TSV("tsv", table -> new DelimitedCodec(table, '\t', false)),
  EXCEL("csv", table -> new DelimitedCodec(table, ',', true)),
  JSONL("jsonl", table -> new JsonLinesCodec(table)),
  PARQUET("parquet", table -> ParquetCodec.of(table)),
  HADOOP("hadoop", table -> new HadoopCodec(requireNonNull(table.hadoop())));

  private final String ending;

  @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
  private final Function<ResultShape, Codec> codec;

  Format(String ending, Function<ResultShape, Codec> codec) {
    this.ending = ending;
    this.codec = codec;
  }

  public String ending() {
    return ending;
  }

  public Codec codec(ResultShape table) {
    return codec.apply(table);
  }

  /** The format of a file with this ending. */
  public static Format ofEnding(String ending) {
    if (ending.equals("xlsx") || ending.equals("xls")) {
      throw new BadCall(
          "--output: workbooks are not written. For a file that spreadsheets open, name it .csv and"
              + " use --format=excel.");
    }
    return ending.equals("ndjson")
        ? JSONL
        : Arrays.stream(values())
            .filter(format -> format.ending.equals(ending))
            .findFirst()
            .orElse(CSV);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
