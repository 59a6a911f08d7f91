package dev.alsoread.pipelines.internal.topics;

import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * A source that never makes more splits than there are slots. Beam's Kafka source rounds up until
 * they divide the partitions. A slot then takes one message from each of its splits in turn, and
 * waits at an empty one, so the busier falls ever further behind.
 */
final class FewSplits<T, M extends UnboundedSource.CheckpointMark> extends UnboundedSource<T, M> {
  private final UnboundedSource<T, M> whole;

  FewSplits(UnboundedSource<T, M> whole) {
    this.whole = whole;
  }

  @Override
  public List<? extends UnboundedSource<T, M>> split(int slots, PipelineOptions options)
      throws Exception {
    for (int wanted = slots; ; wanted--) {
      List<? extends UnboundedSource<T, M>> splits = whole.split(wanted, options);
      if (splits.size() <= slots || wanted <= 1) {
        return splits;
      }
    }
  }

  @Override
  public UnboundedReader<T> createReader(PipelineOptions options, @Nullable M mark)
      throws IOException {
    return whole.createReader(options, mark);
  }

  @Override
  public Coder<M> getCheckpointMarkCoder() {
    return whole.getCheckpointMarkCoder();
  }

  @Override
  public Coder<T> getOutputCoder() {
    return whole.getOutputCoder();
  }
}
