package dev.alsoread.pipelines.internal.jobs.live;

import dev.alsoread.pipelines.internal.options.Means;
import dev.alsoread.pipelines.internal.options.RepeatOptions;
import dev.alsoread.pipelines.internal.options.RuleOptions;
import dev.alsoread.pipelines.internal.options.Takes;
import dev.alsoread.pipelines.internal.options.Without;
import org.jspecify.annotations.Nullable;

/** The options of live. The layout options are those of the history, and of a replayed file. */
@Without({
  "format",
  "joinStrategy",
  "maxShelf",
  "minMatchRate",
  "minRows",
  "outputTable",
  "partitionBy",
  "report",
  "summary"
})
public interface LiveOptions extends RepeatOptions, RuleOptions {
  @Override
  @Means("kafka://HOST:PORT/TOPIC, whose messages are JSON objects; or a log to replay.")
  @Takes("TOPIC")
  String input();

  @Override
  @Means("kafka://HOST:PORT/TOPIC, for the lists. A replay's go to standard output.")
  @Takes("TOPIC")
  @Nullable String output();

  @Override
  @Means("A topic for bad messages, by its URL or its name; for a replay, a file.")
  @Takes("TOPIC")
  @Nullable String rejects();

  @Means("A model that fit has saved.")
  @Takes("FOLDER")
  String model();

  @Means("A log of what users had read before. The options for an input's layout apply to it.")
  @Takes("PATH")
  @Nullable String history();

  @Means("A log of (user, book) pairs never to offer.")
  @Takes("PATH")
  @Nullable String exclude();

  @Means("The number of entries in a list.")
  @Takes(value = "N", min = 1)
  default int top() {
    return 10;
  }

  @Means("Changes nothing: a list is always one object.")
  boolean nest();

  @Means("The properties of Kafka's clients, such as those to log in with.")
  @Takes("FILE")
  @Nullable String kafkaConfig();
}
