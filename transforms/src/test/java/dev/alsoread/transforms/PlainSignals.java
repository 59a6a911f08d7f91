package dev.alsoread.transforms;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;

/** A model's signals by their definitions, for a catalogue too small for any list to be cut. */
final class PlainSignals {
  private final Collection<List<String>> shelves;
  private final IdentityHashMap<List<String>, Set<String>> bought = new IdentityHashMap<>();
  private final Set<String> books;
  private final int minShared;

  PlainSignals(List<Reading> log, int minShared) {
    this.minShared = minShared;
    books = log.stream().map(Reading::book).collect(toSet());
    shelves =
        log.stream().collect(groupingBy(Reading::user)).values().stream().map(this::shelf).toList();
  }

  private List<String> shelf(List<Reading> readings) {
    Map<String, Double> latest = new HashMap<>();
    readings.stream()
        .collect(toMap(row -> List.of(row.book(), row.kind()), Reading::time, Math::min))
        .forEach((event, time) -> latest.merge(event.get(0), time, Math::max));
    List<String> shelf =
        latest.keySet().stream().sorted().sorted(Comparator.comparing(latest::get)).toList();
    bought.put(
        shelf,
        readings.stream()
            .filter(row -> row.kind().equals("buy"))
            .map(Reading::book)
            .collect(toSet()));
    return shelf;
  }

  private interface Gift {
    double of(List<String> shelf, String book, String other);
  }

  Map<String, Map<String, Map<String, Double>>> all() {
    Gift walk = (shelf, book, other) -> Math.pow(shelf.size(), -0.6);
    Gift next =
        (shelf, book, other) -> {
          int gap = shelf.indexOf(other) - shelf.indexOf(book);
          return gap > 0 && gap <= 10 ? 1.0 / gap : 0;
        };
    Map<String, Map<String, Double>> rp3beta = byReaders(walk, 0.2);
    return Map.of(
        "rp3beta",
        rp3beta,
        "rare",
        byReaders(walk, 0.7),
        "far",
        chained(rp3beta),
        "farther",
        chained(chained(rp3beta)),
        "next",
        byReaders(next, 0.2),
        "near",
        byReaders(
            (shelf, book, other) -> next.of(shelf, book, other) + next.of(shelf, other, book), 0.2),
        "leads to",
        byReaders((shelf, book, other) -> bought.get(shelf).contains(other) ? 1 : 0, 0.2));
  }

  private Map<String, Map<String, Double>> byReaders(Gift gift, double damping) {
    return lists(
        (book, other) -> {
          List<List<String>> shared =
              shelves.stream()
                  .filter(shelf -> shelf.contains(book) && shelf.contains(other))
                  .toList();
          double readers = (double) shelves.stream().filter(shelf -> shelf.contains(other)).count();
          return shared.size() < minShared
              ? 0
              : shared.stream().mapToDouble(shelf -> gift.of(shelf, book, other)).sum()
                  * Math.pow(readers, -damping);
        });
  }

  private Map<String, Map<String, Double>> chained(Map<String, Map<String, Double>> first) {
    return lists(
        (book, other) ->
            first.get(book).entrySet().stream()
                .mapToDouble(
                    link -> link.getValue() * first.get(link.getKey()).getOrDefault(other, 0.0))
                .sum());
  }

  private Map<String, Map<String, Double>> lists(ToDoubleBiFunction<String, String> score) {
    Map<String, Map<String, Double>> lists = new HashMap<>();
    for (String book : books) {
      Map<String, Double> list =
          books.stream()
              .filter(other -> !other.equals(book))
              .collect(toMap(other -> other, other -> score.applyAsDouble(book, other)));
      list.values().removeIf(value -> value == 0);
      double total = list.values().stream().mapToDouble(value -> value).sum();
      list.replaceAll((other, value) -> value / total);
      lists.put(book, list);
    }
    return lists;
  }
}
