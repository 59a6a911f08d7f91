package dev.alsoread.pipelines.internal.domain.logs;

import static java.util.stream.Collectors.joining;

import dev.alsoread.pipelines.internal.domain.Wiring;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.places.staging.Ledger;
import dev.alsoread.pipelines.internal.publish.report.Distribution;
import dev.alsoread.pipelines.internal.publish.report.Outcome;
import dev.alsoread.pipelines.internal.tables.read.RowAccount;
import dev.alsoread.transforms.Books;
import dev.alsoread.transforms.LogCounts;
import dev.alsoread.transforms.Shelves;
import dev.alsoread.transforms.steps.Step;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** What a run says about its log: its size, its shape, and who causes the work. */
public final class LogFigures {
  /** Below this many additions, well under a second, nobody minds who causes them. */
  private static final double NOTABLE_WORK = 1e6;

  private LogFigures() {}

  /** Notes the counts for {@link #review}, and warns of heavy users before their work is done. */
  public static void note(Books books, Wiring wiring) {
    wiring.noteEarly(books.counts(), LogFigures::heavyUsers);
  }

  /**
   * Notes the users of a whole log who are left out, where the other counts are of a part that
   * lacks them.
   */
  public static void noteLeftOut(Books whole, Wiring wiring) {
    wiring.keep(
        whole
            .counts()
            .apply(
                "NoteLeftOut", Step.mapping(Ledger.CODER, counts -> Ledger.of(new Whole(counts)))));
  }

  private record Whole(LogCounts counts) implements Serializable {}

  public static LogCounts of(Outcome outcome) {
    LogCounts part = outcome.ledger().all(LogCounts.class).get(0);
    Map<Integer, Long> users = new TreeMap<>(part.usersByShelfSize());
    for (Whole whole : outcome.ledger().all(Whole.class)) {
      users.putAll(new TreeMap<>(whole.counts.usersByShelfSize()).tailMap(part.maxShelf(), false));
    }
    return new LogCounts(part.maxShelf(), users, part.booksByReaders(), part.largestShelves());
  }

  /** {@code heldOut} of the input's distinct readings were not counted. */
  public static void review(Outcome outcome, long heldOut) {
    RowAccount input = outcome.account("input");
    // The rows of a returned book are no repeats, and those of a history are not the input's.
    if (OrderTally.sum(input, tally -> tally.returns) == 0
        && outcome.accounts().stream().noneMatch(other -> other.option().equals("history"))) {
      input.noteDistinct(of(outcome).readings() + heldOut);
    }
    describe(outcome);
  }

  /** Where rows have kinds, several may be one reading, and which are repeats is not counted. */
  public static void review(Outcome outcome, long heldOut, Log log) {
    if (log.events().kind() == null && !log.hasGroups()) {
      review(outcome, heldOut);
    } else {
      describe(outcome);
    }
  }

  public static void describe(Outcome outcome) {
    LogCounts log = of(outcome);
    outcome.figure("readings", log.readings());
    outcome.figure("users", log.users());
    outcome.figure("books", log.books());
    outcome.figure("usersLeftOut", log.usersLeftOut());
    outcome.say(
        "The log has "
            + Words.count(log.readings(), "reading")
            + " by "
            + Words.count(log.users(), "user")
            + " of "
            + Words.count(log.books(), "book")
            + (log.usersLeftOut() > 0
                ? "; --maxShelf left out " + Words.count(log.usersLeftOut(), "user")
                : "")
            + ".");
    describeOrders(outcome);
    outcome
        .distributions()
        .addAll(
            List.of(
                Distribution.of("Shelf sizes", "books on a shelf", "users", log.usersByShelfSize()),
                Distribution.of(
                    "Readers per book", "readers of a book", "books", log.booksByReaders())));
  }

  private static void describeOrders(Outcome outcome) {
    List<RowAccount> logs =
        outcome.accounts().stream().filter(log -> log.option().matches("input|history")).toList();
    long guests = logs.stream().mapToLong(log -> OrderTally.sum(log, tally -> tally.guests)).sum();
    long returns =
        logs.stream().mapToLong(log -> OrderTally.sum(log, tally -> tally.returns)).sum();
    if (guests > 0) {
      outcome.figure("guestRows", guests);
      outcome.say("Guests' orders have " + Words.count(guests, "row") + ", and get no list.");
    }
    if (returns > 0) {
      outcome.figure("returnRows", returns);
      outcome.say(
          "Returns, with a quantity of 0 or less, are " + Words.count(returns, "row") + ".");
    }
  }

  /** Notes how many readings are repeats, if the log can show that. */
  public static void noteRepeats(Log log, Shelves shelves, Wiring wiring) {
    if (log.events().hasOrders()) {
      wiring.keep(
          shelves
              .repeats()
              .apply(
                  "NoteRepeats",
                  Step.mapping(Ledger.CODER, count -> Ledger.of(new Repeated(count)))));
    }
  }

  private record Repeated(long readings) implements Serializable {}

  /** What to say if many of the noted readings are repeats, of which no list has any. */
  public static Optional<String> adviseRepeats(Outcome outcome, long heldOut) {
    long repeats =
        outcome.ledger().all(Repeated.class).stream().mapToLong(Repeated::readings).sum();
    long percent = 100 * repeats / Math.max(1, repeats + of(outcome).readings() + heldOut);
    return percent < 10
        ? Optional.empty()
        : Optional.of(
            percent
                + "% of the readings are repeats, and no list has a user's own book. To offer those"
                + " too, give --repeats=mixed.");
  }

  /** A shelf costs the square of its size. Says so when a few users cause over half of that. */
  private static Optional<String> heavyUsers(LogCounts log) {
    NavigableMap<Integer, Long> shelves =
        new TreeMap<>(log.usersByShelfSize()).headMap(log.maxShelf(), true).descendingMap();
    double allWork = shelves.entrySet().stream().mapToDouble(LogFigures::work).sum();
    long counted = log.users() - log.usersLeftOut();
    long few = Math.max(counted / 1000, Math.min(10, counted / 20));
    long users = 0;
    double work = 0;
    for (Map.Entry<Integer, Long> size : shelves.entrySet()) {
      users += size.getValue();
      work += work(size);
      if (work > allWork / 2 && users <= few && allWork >= NOTABLE_WORK) {
        return Optional.of(
            Words.count(users, "user")
                + " with "
                + Words.number(size.getKey())
                + " books or more "
                + (users == 1 ? "causes " : "cause ")
                + (long) (100 * work / allWork)
                + "% of the work. If these are crawlers or shared accounts, leave them out with"
                + " --maxShelf="
                + (size.getKey() - 1)
                + ".\n  The largest: "
                + largest(log, size.getKey()));
      }
    }
    return Optional.empty();
  }

  private static String largest(LogCounts log, int least) {
    return log.largestShelves().entrySet().stream()
        .filter(user -> user.getValue() >= least)
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .map(user -> Words.quote(user.getKey()) + " (" + Words.number(user.getValue()) + ")")
        .collect(joining(", "));
  }

  private static double work(Map.Entry<Integer, Long> usersOfSize) {
    return (double) usersOfSize.getValue() * usersOfSize.getKey() * usersOfSize.getKey();
  }
}
