package dev.alsoread.expansion.internal;

import static java.util.Objects.requireNonNullElse;

import dev.alsoread.transforms.CoReaders;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionRowTuple;
import org.apache.beam.sdk.values.Row;

/** GroupByUser → FanOutByBook → CoReaders. */
public final class CoReadersProvider extends Provider {
  public CoReadersProvider() {
    super(
        "co_readers",
        "For each reading, the book's other readers and what else they read.",
        Logs.settings().addNullableInt32Field("max_listed").addNullableBooleanField("unread_only"));
  }

  @Override
  PCollection<Row> expand(PCollectionRowTuple inputs, Row settings) {
    CoReaders all =
        CoReaders.create().withMaxListed(Logs.number(settings, "max_listed", Integer.MAX_VALUE));
    return rows(
        Logs.byBook(Logs.shelves(inputs, settings, null), settings)
            .apply(
                requireNonNullElse(settings.getBoolean("unread_only"), false)
                    ? all.withUnreadOnly()
                    : all));
  }
}
