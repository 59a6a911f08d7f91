package dev.alsoread.transforms;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.beam.sdk.values.KV;

/** The definitions, written for clarity alone. */
final class PlainLog {
  final Map<String, Set<String>> shelves = new TreeMap<>();
  final Map<String, Set<String>> readers = new TreeMap<>();

  PlainLog(List<KV<String, String>> log, int maxShelf) {
    log.forEach(
        row -> shelves.computeIfAbsent(row.getKey(), user -> new TreeSet<>()).add(row.getValue()));
    shelves.values().removeIf(shelf -> shelf.size() > maxShelf);
    shelves.forEach(
        (user, shelf) ->
            shelf.forEach(book -> readers.computeIfAbsent(book, id -> new TreeSet<>()).add(user)));
  }

  Shelf shelf(String user) {
    return Shelf.of(user, List.copyOf(shelves.get(user)));
  }

  List<CoReading> coReadings(int maxListed, boolean unreadOnly) {
    List<CoReading> rows = new ArrayList<>();
    shelves.forEach(
        (user, shelf) -> {
          for (String book : shelf) {
            List<String> others =
                readers.get(book).stream().filter(reader -> !reader.equals(user)).toList();
            Map<String, Float> votes = new HashMap<>();
            others.forEach(
                reader -> shelves.get(reader).forEach(other -> votes.merge(other, 1f, Float::sum)));
            votes.keySet().removeAll(unreadOnly ? shelf : Set.of(book));
            rows.add(
                CoReading.of(
                    user,
                    book,
                    others.size(),
                    others.stream().limit(maxListed).toList(),
                    votes.size(),
                    best(votes, maxListed)));
          }
        });
    return rows;
  }

  /** A score from the shared readers and both books' numbers of readers; 0 for none. */
  interface Score {
    double of(Set<String> shared, double readers, double otherReaders);
  }

  List<SimilarBook> similarBooks(Score score, int top, int minShared) {
    List<SimilarBook> rows = new ArrayList<>();
    for (String book : readers.keySet()) {
      Map<String, Float> scores = new HashMap<>();
      for (String other : readers.keySet()) {
        if (!other.equals(book) && shared(book, other).size() >= minShared) {
          scores.put(
              other,
              (float)
                  score.of(
                      shared(book, other), readers.get(book).size(), readers.get(other).size()));
        }
      }
      scores.values().removeIf(value -> value == 0);
      List<String> best = best(scores, top);
      best.forEach(
          other ->
              rows.add(
                  SimilarBook.of(
                      book,
                      best.indexOf(other) + 1,
                      other,
                      scores.get(other),
                      shared(book, other).size())));
    }
    return rows;
  }

  private Set<String> shared(String book, String other) {
    return readers.get(book).stream().filter(readers.get(other)::contains).collect(toSet());
  }

  /** The points that a shelf's books give each other book: by book, and then by giver. */
  private static Map<String, Map<String, Double>> points(
      Set<String> shelf, List<List<SimilarBook>> signals, int neighbours) {
    Map<String, Map<String, Double>> points = new HashMap<>();
    for (String book : shelf) {
      for (List<SimilarBook> similar : signals) {
        List<SimilarBook> list =
            similar.stream()
                .filter(row -> row.book().equals(book) && row.rank() <= neighbours)
                .toList();
        double total = list.stream().mapToDouble(SimilarBook::score).sum();
        list.forEach(
            row ->
                points
                    .computeIfAbsent(row.similarBook(), id -> new HashMap<>())
                    .merge(book, row.score() / total, Double::sum));
      }
    }
    return points;
  }

  /** One user's list, with the most-read books of this log as its fill. */
  List<Suggestion> suggestions(
      String user,
      Set<String> shelf,
      List<List<SimilarBook>> signals,
      int top,
      int neighbours,
      Predicate<String> mayOffer) {
    Map<String, Float> popularity = new HashMap<>();
    readers.forEach((book, users) -> popularity.put(book, (float) users.size()));
    Map<String, Float> scores = new HashMap<>();
    Map<String, Map<String, Float>> givers = new HashMap<>();
    points(shelf, signals, neighbours)
        .forEach(
            (book, byGiver) -> {
              scores.put(book, (float) byGiver.values().stream().mapToDouble(n -> n).sum());
              givers.put(book, new HashMap<>());
              byGiver.forEach((giver, share) -> givers.get(book).put(giver, share.floatValue()));
            });
    List<Suggestion> rows = new ArrayList<>();
    List<String> chosen =
        Stream.concat(
                best(scores, Integer.MAX_VALUE).stream(),
                best(popularity, Integer.MAX_VALUE).stream())
            .distinct()
            .filter(book -> !shelf.contains(book) && mayOffer.test(book))
            .limit(top)
            .toList();
    for (String book : chosen) {
      Suggestion.Source source =
          scores.containsKey(book) ? Suggestion.Source.SIMILAR : Suggestion.Source.POPULAR;
      rows.add(
          Suggestion.of(
              user,
              chosen.indexOf(book) + 1,
              book,
              scores.getOrDefault(book, 0f),
              source,
              best(givers.getOrDefault(book, Map.of()), 3)));
    }
    return rows;
  }

  Set<String> books(String user) {
    return shelves.getOrDefault(user, Set.of());
  }

  List<SimilarBook> byCosine(int top) {
    return similarBooks((shared, a, b) -> shared.size() / Math.sqrt(a * b), top, 1);
  }

  private static List<String> best(Map<String, Float> scores, int count) {
    return scores.keySet().stream()
        .sorted(comparing((String id) -> -scores.get(id)).thenComparing(id -> id))
        .limit(count)
        .toList();
  }
}
