package dev.alsoread.pipelines.internal.topics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.alsoread.pipelines.internal.logs.MessageReadings;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.options.LiveOptions;
import dev.alsoread.transforms.Live;
import dev.alsoread.transforms.Readings;
import dev.alsoread.transforms.internal.packed.Slice;
import dev.alsoread.transforms.views.SuggestionsView;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.io.kafka.KafkaRecord;
import org.apache.beam.sdk.io.kafka.ProducerRecordCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** The two ends of a stream: messages in as readings, and lists and bad messages out. */
public final class Relay {
  static final Coder<byte[]> BYTES = NullableCoder.of(ByteArrayCoder.of());
  private static final Coder<ProducerRecord<byte[], byte[]>> RECORDS =
      ProducerRecordCoder.of(BYTES, BYTES);
  private static final TupleTag<Readings.Batch> GOOD = new TupleTag<>("good");
  private static final TupleTag<ProducerRecord<byte[], byte[]>> BAD = new TupleTag<>("bad");

  private final Topic input;
  private final Topic output;
  private final @Nullable Topic rejects;

  public Relay(LiveOptions options) throws IOException {
    String lists = options.output();
    if (lists == null) {
      throw new BadCall("--output is missing. Give a topic for the lists: kafka://HOST:PORT/TOPIC");
    }
    input = Topic.of("input", options.input(), Topic.properties(options.kafkaConfig()));
    output = Topic.of("output", lists, input.properties());
    rejects = options.rejects() == null ? null : output.beside("rejects", options.rejects());
    if (output.isSameAs(input)
        || (rejects != null && (rejects.isSameAs(input) || rejects.isSameAs(output)))) {
      throw new BadCall("--input, --output and --rejects need a topic each. Name another.");
    }
  }

  public void check() {
    input.checkReadable();
    output.checkWritable();
    if (rejects != null) {
      rejects.checkWritable();
    }
  }

  /** A savepoint finds the offsets and the state by these steps' names. */
  public void build(
      PBegin begin,
      MessageReadings messages,
      Live live,
      Live.Loader<Function<SuggestionsView, byte[]>> json) {
    PCollectionTuple sorted =
        begin
            .apply("Messages", input.read())
            .apply(
                "Parse",
                ParDo.of(new Parse(messages, rejects == null ? null : rejects.name()))
                    .withOutputTags(GOOD, TupleTagList.of(BAD)));
    sorted.get(GOOD).setCoder(SerializableCoder.of(Readings.Batch.class));
    sorted.get(BAD).setCoder(RECORDS);
    if (rejects != null) {
      sorted.get(BAD).apply("Rejects", rejects.write());
    }
    String topic = output.name();
    Readings.of(sorted.get(GOOD))
        .apply("Live", live.via(RECORDS, () -> keyed(topic, json.load())))
        .apply("Lists", output.write());
  }

  private static Function<SuggestionsView, ProducerRecord<byte[], byte[]>> keyed(
      String topic, Function<SuggestionsView, byte[]> json) {
    return list ->
        new ProducerRecord<>(topic, new Slice().set(list.user()).toArray(), json.apply(list));
  }

  private static final class Parse extends DoFn<KafkaRecord<byte[], byte[]>, Readings.Batch> {
    /** So that a bad message is never too large to be sent on. */
    private static final int KEPT_BYTES = 100_000;

    private final MessageReadings messages;
    private final @Nullable String rejects;
    private transient long bad;

    Parse(MessageReadings messages, @Nullable String rejects) {
      this.messages = messages;
      this.rejects = rejects;
    }

    @ProcessElement
    public void parse(@Element KafkaRecord<byte[], byte[]> message, MultiOutputReceiver out)
        throws IOException {
      Readings.Builder readings = Readings.builder(out.get(GOOD)::output);
      Optional<String> fault =
          messages.read(requireNonNullElse(message.getKV().getValue(), new byte[0]), readings);
      readings.flush();
      fault.ifPresent(reason -> reject(message, reason, out.get(BAD)));
    }

    private void reject(
        KafkaRecord<byte[], byte[]> message,
        String reason,
        OutputReceiver<ProducerRecord<byte[], byte[]>> out) {
      String place = message.getTopic() + "/" + message.getPartition() + "/" + message.getOffset();
      if (rejects != null) {
        ProducerRecord<byte[], byte[]> copy =
            new ProducerRecord<>(
                rejects, cut(message.getKV().getKey()), cut(message.getKV().getValue()));
        copy.headers()
            .add("reason", cut(reason.getBytes(UTF_8)))
            .add("source", place.getBytes(UTF_8));
        out.output(copy);
      } else if (Long.toString(++bad).matches("10*")) {
        System.err.println(
            "Warning: A worker has passed over "
                + Words.count(bad, "bad message")
                + "; the last is "
                + place
                + ": "
                + Words.quote(reason)
                + ". --rejects=TOPIC saves them all.");
      }
    }

    private static byte @Nullable [] cut(byte @Nullable [] bytes) {
      return ArrayUtils.subarray(bytes, 0, KEPT_BYTES);
    }
  }
}
