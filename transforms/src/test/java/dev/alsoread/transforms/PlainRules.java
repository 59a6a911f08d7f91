package dev.alsoread.transforms;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.alsoread.transforms.rules.MaxPer;
import dev.alsoread.transforms.rules.OfferWhere;
import dev.alsoread.transforms.rules.Rules;
import dev.alsoread.transforms.rules.SameAs;
import dev.alsoread.transforms.rules.Series;
import dev.alsoread.transforms.rules.Works;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.values.KV;

/** The rules for lists, written for clarity alone, with a random catalogue and choice of rules. */
final class PlainRules {
  /** Values are spelled as a cataloguer might; {@link #plain} undoes that. */
  record Title(
      String book,
      String work,
      List<String> authors,
      String series,
      String volume,
      boolean inStock,
      String language)
      implements Serializable {}

  /** A book that is shown, and the entry that earned its place. */
  record Shown(String book, String entry) {}

  final Map<String, Title> titles = new TreeMap<>();
  private final boolean hasWorks;
  private final int maxPerAuthor;
  private final boolean hasSeries;
  private final boolean needsStock;
  private final boolean hasSameAs;
  private final Map<String, Set<String>> readers;

  PlainRules(Random random, PlainLog editions) {
    readers = editions.readers;
    Set<String> books = new TreeSet<>(readers.keySet());
    books.addAll(Trial.randomIds(random));
    books.removeIf(book -> random.nextInt(8) == 0);
    for (String book : books) {
      titles.put(
          book,
          new Title(
              book,
              value(random, "work", 12),
              List.of(value(random, "author", 6), value(random, "author", 6)),
              random.nextBoolean() ? "" : value(random, "series", 3),
              List.of("", "0", "1", "1", "2", "2.0", "2.5", "3", "4", "10", "1-3")
                  .get(random.nextInt(11)),
              random.nextInt(4) > 0,
              value(random, "language", 2)));
    }
    // A third of the time one rule alone.
    int chosen = random.nextInt(3) == 0 ? 1 << random.nextInt(5) : random.nextInt(32);
    hasWorks = (chosen & 1) != 0;
    maxPerAuthor = (chosen & 2) != 0 ? 1 + random.nextInt(2) : Integer.MAX_VALUE;
    hasSeries = (chosen & 4) != 0;
    needsStock = (chosen & 8) != 0;
    hasSameAs = (chosen & 16) != 0;
  }

  private PlainRules(PlainRules rules, PlainLog log) {
    titles.putAll(rules.titles);
    hasWorks = rules.hasWorks;
    maxPerAuthor = rules.maxPerAuthor;
    hasSeries = rules.hasSeries;
    needsStock = rules.needsStock;
    hasSameAs = rules.hasSameAs;
    readers = log.readers;
  }

  /** The same rules, where another log says how much each book is read. */
  PlainRules rankedBy(PlainLog log) {
    return new PlainRules(this, log);
  }

  private static String value(Random random, String word, int count) {
    return random.nextInt(5) == 0
        ? ""
        : (random.nextBoolean() ? word : word.toUpperCase(Locale.ROOT) + ", ")
            + random.nextInt(count);
  }

  private static String plain(String value) {
    return value.replace(", ", "").toLowerCase(Locale.ROOT);
  }

  Rules<Title> rules() {
    Rules<Title> rules = Rules.of(Title::book);
    rules =
        maxPerAuthor == Integer.MAX_VALUE
            ? rules
            : rules.and(MaxPer.of(maxPerAuthor, Title::authors));
    rules = hasSeries ? rules.and(Series.of(Title::series, Title::volume)) : rules;
    rules = hasWorks ? rules.and(Works.by(title -> List.of(title.work(), ""))) : rules;
    rules = needsStock ? rules.and(OfferWhere.of(Title::inStock)) : rules;
    return hasSameAs ? rules.and(SameAs.of(Title::language)) : rules;
  }

  RuleBook ruleBook(Trial trial) {
    return trial
        .input("Titles", List.copyOf(titles.values()), SerializableCoder.of(Title.class))
        .apply(RuleBook.of(rules()));
  }

  private Title title(String book) {
    return titles.getOrDefault(book, new Title(book, "", List.of(), "", "", false, ""));
  }

  private List<String> mostReadFirst(Stream<String> books) {
    return books
        .sorted(
            comparing((String book) -> -readers.getOrDefault(book, Set.of()).size())
                .thenComparing(book -> book))
        .toList();
  }

  List<String> editions(String book) {
    String work = plain(title(book).work());
    return !hasWorks || work.isEmpty()
        ? List.of(book)
        : mostReadFirst(
            titles.keySet().stream().filter(other -> plain(title(other).work()).equals(work)));
  }

  String work(String book) {
    return editions(book).get(0);
  }

  List<KV<String, String>> byWork(List<KV<String, String>> log) {
    return log.stream().map(row -> KV.of(row.getKey(), work(row.getValue()))).toList();
  }

  /** The row that says which volume the book is. */
  private Title volume(String book) {
    return editions(book).stream()
        .map(this::title)
        .filter(title -> !title.series().isEmpty())
        .findFirst()
        .orElse(title(book));
  }

  private String series(String book) {
    return hasSeries ? plain(volume(book).series()) : "";
  }

  private double number(String book) {
    String volume = volume(book).volume();
    return volume.isEmpty() ? 0 : Double.parseDouble(volume.replace("1-", ""));
  }

  private List<String> choices(String entry, Set<String> had) {
    String series = series(entry);
    if (series.isEmpty()) {
      return editions(entry);
    }
    double highest =
        had.stream()
            .filter(book -> series(book).equals(series))
            .mapToDouble(this::number)
            .max()
            .orElse(0);
    List<String> later =
        titles.keySet().stream()
            .filter(
                book ->
                    series(book).equals(series)
                        && volume(book).volume().matches("\\d+(\\.0)?")
                        && number(book) > highest)
            .toList();
    double next = later.stream().mapToDouble(this::number).min().orElse(0);
    return later.isEmpty() && volume(entry).volume().isEmpty()
        ? editions(entry)
        : mostReadFirst(later.stream().filter(book -> number(book) == next));
  }

  /** The list from all entries, best first. */
  List<Shown> cut(
      List<String> entries,
      Set<String> had,
      Set<String> excluded,
      boolean isPage,
      Predicate<String> isCandidate,
      int top) {
    Set<String> barred =
        Stream.concat(had.stream(), excluded.stream()).map(this::work).collect(toSet());
    List<Shown> list = new ArrayList<>();
    for (String entry : entries) {
      choices(entry, had).stream()
          .filter(
              book ->
                  !barred.contains(work(entry))
                      && !barred.contains(work(book))
                      && isCandidate.test(book))
          .filter(book -> !needsStock || title(book).inStock())
          .filter(
              book ->
                  !hasSameAs
                      || !isPage
                      || plain(title(book).language())
                          .equals(plain(title(had.iterator().next()).language())))
          .findFirst()
          .filter(
              book -> list.size() < top && hasRoom(book, list.stream().map(Shown::book).toList()))
          .ifPresent(book -> list.add(new Shown(book, entry)));
    }
    return list;
  }

  private boolean hasRoom(String book, List<String> list) {
    return list.stream()
            .noneMatch(
                other ->
                    work(other).equals(work(book))
                        || (!series(book).isEmpty() && series(other).equals(series(book))))
        && authors(book).stream()
            .allMatch(
                author ->
                    list.stream().filter(other -> authors(other).contains(author)).count()
                        < maxPerAuthor);
  }

  Set<String> authors(String book) {
    return title(book).authors().stream()
        .map(PlainRules::plain)
        .filter(author -> !author.isEmpty())
        .collect(toSet());
  }
}
