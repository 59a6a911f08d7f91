package dev.alsoread.pipelines.internal.encoding;

import static java.util.Objects.requireNonNull;

import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.transforms.steps.Refusal;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Function;

/** The formats that a result can be written in. */
public enum Format {
  CSV("csv", table -> new DelimitedCodec(table, ',', false)),
  TSV("tsv", table -> new DelimitedCodec(table, '\t', false)),
  EXCEL("csv", table -> new DelimitedCodec(table, ',', true)),
  JSONL("jsonl", table -> new JsonLinesCodec(table)),
  JSON("json", table -> new JsonArrayCodec(table, new JsonLinesCodec(table))),
  XLSX("xlsx", table -> WorkbookCodec.of(table)),
  PARQUET("parquet", table -> ParquetCodec.of(table)),
  HADOOP("hadoop", table -> new HadoopCodec(requireNonNull(table.hadoop()))),
  /** Rows on their way to a database. */
  TABLE("jsonl", table -> new JsonLinesCodec(table));

  /** Excel's limit, less a header. */
  private static final int SHEET_ROWS = (1 << 20) - 1;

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

  /**
   * Whether its files are compressed inside, so that no reader expects them to be compressed again.
   */
  public boolean isPacked() {
    return this == PARQUET || this == XLSX;
  }

  public boolean canNest() {
    return this == JSONL || this == JSON || this == PARQUET;
  }

  /** Refuses more rows than one file can hold. */
  public void checkRows(long rows) {
    if (this == XLSX && rows > SHEET_ROWS) {
      throw new Refusal(
          "The result has more than the "
              + Words.count(SHEET_ROWS, "row")
              + " that a sheet can hold. Nothing was written. Use --format=excel or csv.");
    }
  }

  public Codec codec(ResultShape table) {
    return codec.apply(table);
  }

  /** The format of a file with this ending. */
  public static Format ofEnding(String ending) {
    if (ending.matches("xls[bm]?|ods|avro|orc|arrow|feather|xml|db|sqlite3?|duckdb")) {
      throw new BadCall(
          "--output: ."
              + ending
              + " files are not written. End the name with .csv, .tsv, .jsonl, .json, .parquet or"
              + " .xlsx.");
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
