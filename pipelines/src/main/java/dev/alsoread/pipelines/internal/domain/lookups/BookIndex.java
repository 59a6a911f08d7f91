package dev.alsoread.pipelines.internal.domain.lookups;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.packed.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What people know books by, to search for them and to show them. Threads may share it. */
public final class BookIndex {
  private final Dictionary ids = new Dictionary();
  private final List<Card> cards = new ArrayList<>();

  /** For each card, its id, title and authors without case, accents or punctuation. */
  private final List<String> words = new ArrayList<>();

  /**
   * One book.
   *
   * @param about the values of each column that describes it, such as its authors
   */
  public record Card(String book, @Nullable String title, Map<String, List<String>> about) {}

  /** Starts with the model's books, from the most read. Others follow as they are added. */
  public BookIndex(List<String> books) {
    books.forEach(book -> add(new Card(book, null, Map.of())));
  }

  void add(Card card) {
    String authors =
        card.about.entrySet().stream()
            .filter(column -> CatalogueNames.isPeople(column.getKey()))
            .flatMap(column -> column.getValue().stream())
            .collect(joining(" "));
    String text =
        Spelling.words(card.book + " " + requireNonNullElse(card.title, "") + " " + authors);
    int place = ids.add(Slice.of(card.book));
    if (place == cards.size()) {
      cards.add(card);
      words.add(text);
    } else {
      cards.set(place, card);
      words.set(place, text);
    }
  }

  public Optional<Card> find(String book) {
    int place = ids.find(Slice.of(book));
    return place == Dictionary.ABSENT ? Optional.empty() : Optional.of(cards.get(place));
  }

  /** The book with this id, and then those that have all of these words or their parts. */
  public List<Card> search(String text, int top) {
    List<String> wanted =
        Arrays.stream(StringUtils.split(Spelling.words(text))).distinct().toList();
    Stream<Card> having =
        IntStream.range(0, wanted.isEmpty() && !text.isBlank() ? 0 : cards.size())
            .filter(place -> wanted.stream().allMatch(words.get(place)::contains))
            .mapToObj(cards::get);
    return Stream.concat(find(text.strip()).stream(), having).distinct().limit(top).toList();
  }
}
