package dev.alsoread.pipelines.internal.logs;

import dev.alsoread.pipelines.internal.input.MessageReader;
import dev.alsoread.transforms.Readings;
import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;

/** Turns a stream's messages into readings. */
public final class MessageReadings implements Serializable {
  private final MessageReader messages;
  private final RowReadings rows;

  MessageReadings(MessageReader messages, RowReadings rows) {
    this.messages = messages;
    this.rows = rows;
  }

  /** Returns why the message is bad, if it is. */
  public Optional<String> read(byte[] message, Readings.Builder readings) throws IOException {
    return messages.read(message, row -> rows.add(row, new RowReadings.TimeForms(), readings));
  }
}
