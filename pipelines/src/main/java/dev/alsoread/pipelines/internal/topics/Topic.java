package dev.alsoread.pipelines.internal.topics;

import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.storage.Location;
import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.io.kafka.KafkaCheckpointMark;
import org.apache.beam.sdk.io.kafka.KafkaIO;
import org.apache.beam.sdk.io.kafka.KafkaRecord;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * The topic that an option names.
 *
 * @param properties those of {@code --kafkaConfig}, which may hold passwords
 */
public record Topic(String option, String servers, String name, Map<String, Object> properties) {
  private static final Pattern URL =
      Pattern.compile("kafka://([^/@,]+:\\d{1,5}(?:,[^/@,]+:\\d{1,5})*)/([\\w.-]{1,249})");
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  public static Topic of(String option, String spec, Map<String, Object> properties) {
    Matcher parts = URL.matcher(spec);
    if (!parts.matches()) {
      throw new BadCall(
          "--"
              + option
              + "="
              + spec
              + " must be kafka://HOST:PORT/TOPIC. Part several brokers with commas, and put a"
              + " login in --kafkaConfig.");
    }
    return new Topic(option, parts.group(1), parts.group(2), properties);
  }

  /** The topic of a URL, or that of a bare name on this one's brokers. */
  public Topic beside(String otherOption, String spec) {
    return of(
        otherOption,
        spec.matches("[\\w.-]+") ? "kafka://" + servers + "/" + spec : spec,
        properties);
  }

  /** Reads a file of properties as Kafka's own tools do, but for those that a run must set. */
  public static Map<String, Object> properties(@Nullable String spec) throws IOException {
    Properties given = new Properties();
    if (spec != null) {
      Location file = Location.of("kafkaConfig", spec);
      if (file.asFile().isEmpty()) {
        throw new BadCall("--kafkaConfig=" + spec + ": there is no such file. Check the path.");
      }
      try (InputStream in = BOMInputStream.builder().setInputStream(file.read()).get()) {
        given.load(in);
      }
    }
    Map<String, Object> properties = new HashMap<>();
    given.stringPropertyNames().stream()
        .filter(key -> !key.matches("bootstrap\\.servers|group\\.id|(key|value)\\.(de)?serializer"))
        .forEach(key -> properties.put(key, given.getProperty(key).strip()));
    return properties;
  }

  /** State starts empty, so with no checkpoint to go on from, the whole topic is read. */
  private Map<String, Object> forReading() {
    Map<String, Object> all = new HashMap<>(Map.of("isolation.level", "read_committed"));
    all.putAll(properties);
    all.put("auto.offset.reset", "earliest");
    all.put("enable.auto.commit", false);
    all.put("allow.auto.create.topics", false);
    return all;
  }

  @SuppressWarnings("unchecked") // KafkaIO keeps its source to itself.
  public Read.Unbounded<KafkaRecord<byte[], byte[]>> read() {
    KafkaIO.Read<byte[], byte[]> read =
        KafkaIO.<byte[], byte[]>read()
            .withKeyDeserializerAndCoder(ByteArrayDeserializer.class, Relay.BYTES)
            .withValueDeserializerAndCoder(ByteArrayDeserializer.class, Relay.BYTES)
            .withBootstrapServers(servers)
            .withTopic(name)
            .withConsumerConfigUpdates(forReading());
    try {
      return Read.from(
          new FewSplits<>(
              (UnboundedSource<KafkaRecord<byte[], byte[]>, KafkaCheckpointMark>)
                  MethodUtils.invokeMethod(read, true, "makeSource")));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("KafkaIO has changed", e);
    }
  }

  public KafkaIO.WriteRecords<byte[], byte[]> write() {
    // Sent one by one, lists cost the client and the broker half as much as making them does.
    Map<String, Object> all = new HashMap<>(Map.of("linger.ms", 20, "batch.size", 1 << 17));
    all.putAll(properties);
    return KafkaIO.<byte[], byte[]>writeRecords()
        .withBootstrapServers(servers)
        .withTopic(name)
        .withKeySerializer(ByteArraySerializer.class)
        .withValueSerializer(ByteArraySerializer.class)
        .withProducerConfigUpdates(all);
  }

  /** Kafka's clients would wait for ever for a broker or a topic that is not there. */
  public void checkReadable() {
    Map<String, Object> all = forReading();
    all.put("bootstrap.servers", servers);
    try (KafkaConsumer<byte[], byte[]> client =
        new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      if (client.partitionsFor(name, PATIENCE).isEmpty()) {
        throw new BadCall("--" + option + "=" + this + ": there is no such topic. Check its name.");
      }
    } catch (KafkaException e) {
      throw unreachable(e);
    }
  }

  /** Makes the topic too, if the broker does that for a writer. */
  public void checkWritable() {
    Map<String, Object> all = new HashMap<>(properties);
    all.put("bootstrap.servers", servers);
    all.put("max.block.ms", PATIENCE.toMillis());
    try (KafkaProducer<byte[], byte[]> client =
        new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer())) {
      client.partitionsFor(name);
    } catch (KafkaException e) {
      throw unreachable(e);
    }
  }

  private Refusal unreachable(KafkaException e) {
    return new Refusal(
        "Cannot open --"
            + option
            + "="
            + this
            + ": "
            + String.valueOf(ExceptionUtils.getRootCause(e).getMessage()).replaceFirst("\\.$", "")
            + ". Check the address, that the topic exists, and any --kafkaConfig.");
  }

  public boolean isSameAs(Topic other) {
    return name.equals(other.name) && servers.equals(other.servers);
  }

  @Override
  public String toString() {
    return "kafka://" + servers + "/" + name;
  }
}
