package dev.alsoread.pipelines.internal.publish;

import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.tables.Codec;
import dev.alsoread.pipelines.internal.tables.HadoopLayout;
import dev.alsoread.pipelines.internal.tables.ResultShape;
import dev.alsoread.transforms.steps.Refusal;
import java.io.Serializable;

/**
 * How a result is to be written.
 *
 * @param partitionColumn the column whose values get folders, or -1
 * @param maxBytes the size past which the run fails
 * @param sizeAdvice the options that make the result smaller
 * @param isSampled whether a few rows are kept for the report
 * @param runBytes how much a worker sorts in memory at once
 */
public record OutputPlan(
    ResultShape table,
    Format format,
    boolean isFolder,
    int partitionColumn,
    long maxBytes,
    String sizeAdvice,
    boolean isSampled,
    int runBytes)
    implements Serializable {

  /** For lists that are sent one by one, and are in no file. */
  public static OutputPlan ofMessages(ResultShape table) {
    return new OutputPlan(table, Format.JSONL, false, -1, Long.MAX_VALUE, "", false, 0);
  }

  public static final int RUN_BYTES = 32 << 20;

  static final int MAX_PARTITIONS = 10_000;

  Codec codec() {
    return format.codec(table);
  }

  boolean isPartitioned() {
    return partitionColumn >= 0;
  }

  /** Whether workers write finished parts, or runs that must be merged. */
  boolean workersWriteParts() {
    HadoopLayout hadoop = format == Format.HADOOP ? table.hadoop() : null;
    return isFolder && !table.isGrouped() && (hadoop == null || hadoop.rowEnd().isEmpty());
  }

  public void checkSize(Written written) {
    checkSize(written.bytes);
    if (!isFolder) {
      format.checkRows(written.rows);
    }
  }

  public void checkSize(long bytes) {
    if (bytes > maxBytes) {
      throw new Refusal(
          "The output would be at least "
              + Words.size(bytes)
              + ", which is more than --maxOutputSize allows ("
              + Words.size(maxBytes)
              + "). Nothing was written.\n"
              + sizeAdvice);
    }
  }

  void checkPartitions(long count) {
    if (count > MAX_PARTITIONS) {
      throw new Refusal(
          "--partitionBy="
              + table.names().get(partitionColumn)
              + " has more than the limit of "
              + Words.count(MAX_PARTITIONS, "value")
              + ". Choose a column with fewer.");
    }
  }
}
