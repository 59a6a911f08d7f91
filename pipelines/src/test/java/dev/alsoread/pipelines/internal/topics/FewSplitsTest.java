package dev.alsoread.pipelines.internal.topics;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.instanceOf;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.io.kafka.KafkaCheckpointMark;
import org.apache.beam.sdk.io.kafka.KafkaRecordCoder;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FewSplitsTest {
  @ParameterizedTest
  @CsvSource({"3, 2, 1", "3, 3, 3", "3, 8, 3", "12, 5, 4", "12, 6, 6", "7, 1, 1"})
  void noSlotGetsTwoSplits(int partitions, int slots, int splits) throws Exception {
    assertThat(
        new FewSplits<>(new RoundingUp(partitions)).split(slots, PipelineOptionsFactory.create()),
        hasSize(splits));
  }

  /** It is taken by reflection, which a newer Beam may break. */
  @Test
  void kafkasSourceIsFound() {
    Topic topic = Topic.of("input", "kafka://127.0.0.1:1/loans", Map.of());
    assertThat(topic.read().getSource().getOutputCoder(), instanceOf(KafkaRecordCoder.class));
  }

  /** Splits as Kafka's source does, which would need a broker. */
  private static final class RoundingUp extends UnboundedSource<String, KafkaCheckpointMark> {
    private final int partitions;

    RoundingUp(int partitions) {
      this.partitions = partitions;
    }

    @Override
    public List<RoundingUp> split(int wanted, PipelineOptions options) {
      int splits = Math.min(wanted, partitions);
      while (partitions % splits != 0) {
        splits++;
      }
      return Collections.nCopies(splits, new RoundingUp(partitions / splits));
    }

    @Override
    public UnboundedReader<String> createReader(PipelineOptions options, KafkaCheckpointMark mark) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Coder<KafkaCheckpointMark> getCheckpointMarkCoder() {
      throw new UnsupportedOperationException();
    }
  }
}
