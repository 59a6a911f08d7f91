package dev.alsoread.expansion.internal;

import dev.alsoread.transforms.steps.Refusal;
import java.io.Serializable;
import java.util.Objects;
import java.util.Set;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.values.Row;

/** A column of text or whole numbers, read as text. */
record IdColumn(String name, int index) implements Serializable {
  private static final Set<Schema.TypeName> TYPES =
      Set.of(
          Schema.TypeName.STRING,
          Schema.TypeName.INT16,
          Schema.TypeName.INT32,
          Schema.TypeName.INT64);

  static IdColumn of(Schema schema, String setting, String name) {
    int index = find(schema, setting, name);
    if (!TYPES.contains(schema.getField(index).getType().getTypeName())) {
      throw new IllegalArgumentException(
          "The column '"
              + name
              + "' is of type "
              + schema.getField(index).getType()
              + ", and ids must be text or whole numbers. Convert it first.");
    }
    return new IdColumn(name, index);
  }

  static int find(Schema schema, String setting, String name) {
    if (!schema.hasField(name)) {
      throw new IllegalArgumentException(
          "There is no column '"
              + name
              + "'. Set "
              + setting
              + " to one of "
              + schema.getFieldNames()
              + ".");
    }
    return schema.indexOf(name);
  }

  /** Empty if it is missing. */
  String in(Row row) {
    return Objects.toString(row.getValue(index), "");
  }

  String required(Row row) {
    if (in(row).isEmpty()) {
      throw new Refusal("A row has nothing in '" + name + "'. Filter such rows out first.");
    }
    return in(row);
  }
}
