package dev.alsoread.expansion.internal;

import static java.util.Objects.requireNonNullElse;

import dev.alsoread.transforms.steps.Step;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.transforms.SchemaTransform;
import org.apache.beam.sdk.schemas.transforms.SchemaTransformProvider;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionRowTuple;
import org.apache.beam.sdk.values.Row;

/** A transform from named collections of rows to one, whose settings are all optional. */
abstract class Provider implements SchemaTransformProvider {
  static final String INPUT = "input";
  private static final String OUTPUT = "output";

  private final String name;
  private final String description;
  private final Schema settings;

  Provider(String name, String description, Schema.Builder settings) {
    this.name = name;
    this.description = description;
    this.settings = settings.build().sorted(); // Beam hands them over in this order.
  }

  abstract PCollection<Row> expand(PCollectionRowTuple inputs, Row settings);

  @Override
  public String identifier() {
    return "beam:schematransform:dev.alsoread:" + name + ":v1";
  }

  @Override
  public String description() {
    return description;
  }

  @Override
  public Schema configurationSchema() {
    return settings;
  }

  @Override
  public SchemaTransform from(Row given) {
    return new SchemaTransform() {
      @Override
      public PCollectionRowTuple expand(PCollectionRowTuple inputs) {
        return PCollectionRowTuple.of(OUTPUT, Provider.this.expand(inputs, given));
      }
    };
  }

  @Override
  public List<String> inputCollectionNames() {
    return List.of(INPUT);
  }

  @Override
  public List<String> outputCollectionNames() {
    return List.of(OUTPUT);
  }

  /** The choice that a setting names, or the {@code usual} one. */
  static <T> T choose(Row settings, String name, String usual, Map<String, T> choices) {
    String given = requireNonNullElse(settings.getString(name), usual);
    T choice = choices.get(given);
    if (choice == null) {
      throw new IllegalArgumentException(
          name + " is '" + given + "'. Give one of " + new TreeSet<>(choices.keySet()) + ".");
    }
    return choice;
  }

  /** Results as rows, in the command's words. */
  static <T> PCollection<Row> rows(PCollection<T> results) {
    Schema schema = results.getSchema().toSnakeCase();
    SerializableFunction<T, Row> toRow = results.getToRowFunction();
    return results.apply(
        "Rows",
        Step.mapping(
            RowCoder.of(schema),
            (T result) ->
                withLowerCaseSource(
                    Row.withSchema(schema).attachValues(toRow.apply(result).getValues()))));
  }

  private static Row withLowerCaseSource(Row row) {
    String source = row.getSchema().hasField("source") ? row.getString("source") : null;
    return source == null
        ? row
        : Row.fromRow(row).withFieldValue("source", source.toLowerCase(Locale.ROOT)).build();
  }
}
