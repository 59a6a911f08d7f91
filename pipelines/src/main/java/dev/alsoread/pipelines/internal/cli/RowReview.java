package dev.alsoread.pipelines.internal.cli;

import dev.alsoread.pipelines.internal.domain.logs.LogFaults;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.options.InputOptions;
import dev.alsoread.pipelines.internal.options.LogOptions;
import dev.alsoread.pipelines.internal.publish.report.Outcome;
import dev.alsoread.pipelines.internal.tables.read.RowAccount;
import dev.alsoread.pipelines.internal.tables.values.Times;

/** Judges what became of each input's rows. */
record RowReview(InputOptions options, Outcome outcome) {
  void review() {
    outcome.input().ifPresentOrElse(this::reviewWith, () -> reviewEach(whereAllAre(options)));
  }

  private void reviewWith(RowAccount input) {
    if (input.good() + input.bad() == 0) {
      outcome.failWithoutWarnings(String.valueOf(input.input().noRows().getMessage()));
    }
    reviewEach(whereAllAre(options));
    if (input.good() == 0) {
      outcome.fail(String.valueOf(input.input().noRows().getMessage()));
    } else if (input.used() == 0 && input.forgotten() < input.good()) {
      outcome.warn("No row passes --where.");
    }
    if (options instanceof LogOptions log && log.withoutUsers() != null) {
      reviewForgotten(input.forgotten());
    }
  }

  /** Names nobody: the messages outlive the run. */
  private void reviewForgotten(long rows) {
    outcome.figure("rowsForgotten", rows);
    if (rows > 0 || outcome.account("withoutUsers").used() == 0) {
      outcome.say("--withoutUsers left out " + Words.count(rows, "row") + " of the input.");
    } else {
      outcome.warn(
          "The input has no row of a user in --withoutUsers. Unless the export has dropped them"
              + " already, check that ids are spelled alike (see --userIds).");
    }
  }

  static String whereAllAre(InputOptions options) {
    return options.rejects() == null
        ? "\n  --rejects=FILE saves them all."
        : "\n  All are in " + options.rejects() + ".";
  }

  /** {@code advice} follows the first bad rows. */
  void reviewEach(String advice) {
    outcome.accounts().forEach(account -> review(account, advice));
  }

  private void review(RowAccount account, String advice) {
    account.input().warnings().forEach(outcome::warn);
    account.describeDoubts().forEach(outcome::warn);

    Long limit = options.maxBadRows();
    long damaged = account.bad() - account.anonymous() - account.bookless();
    // With no limit given, a few bad rows pass, but not so many that the layout is in doubt.
    if (limit != null
        ? account.bad() > limit
        : damaged > account.good()
            || (damaged > 10 && damaged * 100 > account.good() + account.bad())) {
      outcome.fail(
          account.describeBadRows(limit != null ? account.bad() : damaged)
              + advice
              + "\n"
              + "That is too many, so nothing was written. Mend the file or the layout options, or"
              + " set a limit with --maxBadRows=N.");
    } else if (damaged > 0) {
      outcome.warn(account.describeBadRows(damaged) + advice);
    }
    if (account.anonymous() > 0) {
      reviewAnonymous(account);
    }
    if (account.bookless() > 0) {
      reviewBookless(account);
    }
    LogFaults.find(account, new Times(options.timeFormat()))
        .ifPresent(outcome::failWithoutWarnings);
    long undated = LogFaults.countUndated(account);
    if (undated > 0) {
      outcome.say(
          "In --"
              + account.option()
              + ", "
              + Words.count(undated, "row")
              + " with no time counted as the oldest.");
    }
    if (account.ragged() > 0) {
      outcome.say(
          "In --"
              + account.option()
              + ", "
              + Words.count(account.ragged(), "row")
              + " with another number of fields got padded or cut.");
    }
  }

  private void reviewBookless(RowAccount account) {
    String count =
        "--"
            + account.option()
            + " has "
            + Words.count(account.bookless(), "row")
            + " with a word for no book, or in an order and with none";
    if (account.used() == 0) {
      outcome.fail(count + ", and none to use. Check --bookColumn and --nulls.");
    } else {
      outcome.warn(
          count
              + ", left out. If a word such as NULL is a book, give --nulls without it. If some"
              + " products have only a name, give that as --bookColumn.");
    }
  }

  private void reviewAnonymous(RowAccount account) {
    String count =
        "--"
            + account.option()
            + " has "
            + Words.count(account.anonymous(), "row")
            + " with no user";
    if (account.used() == 0) {
      outcome.fail(
          count
              + " in "
              + Words.quote(account.input().nameOf(0))
              + ", and none to use. Check --userColumn and --nulls.");
    } else {
      outcome.warn(
          count
              + ", left out as anonymous."
              + (account.option().equals("input")
                  ? " If that is expected, say so with --where='"
                      + account.input().nameOf(0)
                      + "!='."
                  : ""));
    }
  }
}
