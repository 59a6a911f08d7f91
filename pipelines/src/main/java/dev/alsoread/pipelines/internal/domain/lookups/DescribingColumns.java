package dev.alsoread.pipelines.internal.domain.lookups;

import dev.alsoread.pipelines.internal.tables.detect.Columns;
import dev.alsoread.pipelines.internal.tables.detect.UsualNames;
import dev.alsoread.pipelines.internal.tables.read.InputRow;
import dev.alsoread.transforms.Descriptions;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.SerializableBiConsumer;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.commons.lang3.StringUtils;

/**
 * The cells of a lookup's row that describe its book.
 *
 * @param first the place of the first among the picked columns
 * @param separators the characters that part a cell's values
 */
record DescribingColumns(List<String> names, int first, String separators) {
  private List<SerializableFunction<String, String>> tidying() {
    return names.stream().map(name -> CatalogueNames.tidying(name, separators)).toList();
  }

  /** What gives a row's words and values to a fit. */
  SerializableBiConsumer<InputRow, Descriptions.Builder> forFit() {
    List<String> fields = names;
    List<Boolean> areProse = names.stream().map(CatalogueNames::isProse).toList();
    List<SerializableFunction<String, String>> tidy = tidying();
    int from = first;
    String at = separators;
    return (row, books) -> {
      for (int i = 0; i < fields.size() && !row.id(0).isEmpty(); i++) {
        books.of(row.id(0).toString());
        for (String text : ListRules.values(row, from + i)) {
          if (areProse.get(i)) {
            books.words(fields.get(i), text);
          } else {
            books.values(fields.get(i), tidy.get(i).apply(text), at);
          }
        }
      }
    };
  }

  /**
   * What makes a row's card: its title and its values, but no other prose.
   *
   * @param shown the columns that results take, which stand just before these
   */
  Function<InputRow, BookIndex.Card> cards(List<String> shown) {
    List<String> all = Stream.concat(shown.stream(), names.stream()).toList();
    int title =
        IntStream.range(0, all.size())
            .filter(
                i ->
                    Columns.isSame(all.get(i), "title")
                        || UsualNames.isTitle(all.get(i))
                        || (i >= shown.size() && CatalogueNames.isProse(all.get(i))))
            .map(i -> first - shown.size() + i)
            .findFirst()
            .orElse(-1);
    int[] valued =
        IntStream.range(0, names.size())
            .filter(i -> !CatalogueNames.isProse(names.get(i)))
            .toArray();
    List<SerializableFunction<String, String>> tidy = tidying();
    return row -> {
      Map<String, List<String>> about = new LinkedHashMap<>();
      for (int i : valued) {
        about.put(
            names.get(i), parts(ListRules.values(row, first + i).stream().map(tidy.get(i)::apply)));
      }
      about.values().removeIf(List::isEmpty);
      return new BookIndex.Card(
          row.id(0).toString(),
          title < 0 ? null : StringUtils.defaultIfEmpty(row.trimmed(title), null),
          about);
    };
  }

  private List<String> parts(Stream<String> cells) {
    return cells
        .flatMap(cell -> Arrays.stream(StringUtils.splitByWholeSeparator(cell, "--")))
        .flatMap(part -> Arrays.stream(StringUtils.split(part, separators)))
        .map(String::strip)
        .filter(value -> !value.isEmpty())
        .distinct()
        .toList();
  }
}
