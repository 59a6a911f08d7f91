package dev.alsoread.expansion.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.alsoread.transforms.Joined;
import dev.alsoread.transforms.TaggedJoin;
import dev.alsoread.transforms.steps.Step;
import dev.alsoread.transforms.views.JoinKind;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionRowTuple;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** TaggedJoin, with the command's columns: the key, the input's others, and the lookup's others. */
public final class JoinProvider extends Provider {
  private static final String LOOKUP = "lookup";

  public JoinProvider() {
    super(
        "join",
        "The input's rows joined with the lookup's.",
        Schema.builder()
            .addStringField("key")
            .addNullableStringField("lookup_key")
            .addNullableStringField("join"));
  }

  @Override
  public List<String> inputCollectionNames() {
    return List.of(INPUT, LOOKUP);
  }

  @Override
  PCollection<Row> expand(PCollectionRowTuple inputs, Row settings) {
    if (!inputs.has(INPUT) || !inputs.has(LOOKUP)) {
      throw new IllegalArgumentException(
          "The join has the inputs " + inputs.getAll().keySet() + ". Name them input and lookup.");
    }
    JoinKind kind =
        choose(
            settings,
            "join",
            "inner",
            Arrays.stream(JoinKind.values())
                .collect(toMap(each -> each.name().toLowerCase(Locale.ROOT), each -> each)));
    String key = requireNonNull(settings.getString("key"));
    Side left = Side.of(inputs.get(INPUT), "key", key);
    Side right =
        Side.of(
            inputs.get(LOOKUP),
            "lookup_key",
            requireNonNullElse(settings.getString("lookup_key"), key));
    PCollection<KV<String, Row>> lefts = left.keyed(inputs.get(INPUT), INPUT);
    PCollection<KV<String, Row>> rights = right.keyed(inputs.get(LOOKUP), LOOKUP);
    TaggedJoin<String, Row, Joined<Row, Row>> join;
    switch (kind) {
      case SEMI, ANTI -> {
        Schema schema = schema(key, List.of(left));
        return lefts
            .apply(
                kind == JoinKind.SEMI
                    ? TaggedJoin.<String, Row, Row>semi(rights)
                    : TaggedJoin.<String, Row, Row>anti(rights))
            .apply(
                "Rows",
                Step.mapping(
                    RowCoder.of(schema),
                    row -> row(schema, row.getKey(), left.others(row.getValue()))));
      }
      case LEFT -> join = TaggedJoin.leftOuter(rights);
      case RIGHT -> join = TaggedJoin.rightOuter(rights);
      case FULL -> join = TaggedJoin.fullOuter(rights);
      default -> join = TaggedJoin.inner(rights);
    }
    Schema schema = schema(key, List.of(left, right));
    return lefts
        .apply(join)
        .apply(
            "Rows",
            Step.mapping(
                RowCoder.of(schema),
                pair ->
                    row(
                        schema,
                        pair.getKey(),
                        Stream.concat(
                            left.others(pair.getValue().left().orElse(null)),
                            right.others(pair.getValue().right().orElse(null))))));
  }

  /** A name that would repeat gets a number. */
  private static Schema schema(String key, List<Side> sides) {
    Schema.Builder schema = Schema.builder().addNullableStringField(key);
    Set<String> used = new HashSet<>(Set.of(key));
    for (Side side : sides) {
      for (Schema.Field field : side.places().mapToObj(side.schema::getField).toList()) {
        String name = field.getName();
        for (int number = 2; !used.add(name); number++) {
          name = field.getName() + "_" + number;
        }
        schema.addNullableField(name, field.getType());
      }
    }
    return schema.build();
  }

  private static Row row(Schema schema, String key, Stream<@Nullable Object> others) {
    return Row.withSchema(schema)
        .attachValues(
            Stream.concat(Stream.of(key.startsWith("=") ? key.substring(1) : null), others)
                .toList());
  }

  private record Side(Schema schema, IdColumn key) implements Serializable {
    static Side of(PCollection<Row> rows, String setting, String key) {
      return new Side(rows.getSchema(), IdColumn.of(rows.getSchema(), setting, key));
    }

    /** A missing key is the side's name, so that it matches nothing; others start with "=". */
    PCollection<KV<String, Row>> keyed(PCollection<Row> rows, String name) {
      return rows.apply(
          "Key " + name,
          Step.mapping(
              KvCoder.of(StringUtf8Coder.of(), RowCoder.of(schema)),
              row -> KV.of(key.in(row).isEmpty() ? name : "=" + key.in(row), row)));
    }

    IntStream places() {
      return IntStream.range(0, schema.getFieldCount()).filter(place -> place != key.index());
    }

    Stream<@Nullable Object> others(@Nullable Row row) {
      return places().mapToObj(place -> row == null ? null : row.getValue(place));
    }
  }
}
