package dev.alsoread.transforms.internal.signals;

import dev.alsoread.transforms.internal.model.BookTable;
import dev.alsoread.transforms.internal.model.Design;
import dev.alsoread.transforms.internal.packed.Pairs;
import dev.alsoread.transforms.internal.shelves.KindRoles;
import dev.alsoread.transforms.internal.similar.LogLikelihood;
import dev.alsoread.transforms.internal.similar.Rp3Beta;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.beam.sdk.values.PCollection;

/** The ways in which a model relates books. Each gives every book a list of neighbours. */
@SuppressWarnings("ImmutableEnumChecker") // Sources are records of constants.
public enum Signal {
  LLR(new FromReaders(new LogLikelihood())),
  RP3BETA(new FromReaders(new Rp3Beta(0.6, 0.2))),
  RARE(new FromReaders(new Rp3Beta(0.6, 0.7))),
  FAR(new Chain(RP3BETA)),
  FARTHER(new Chain(FAR)),
  NEXT(new FromReaders(new Damped(new Sequence(false)))),
  NEAR(new FromReaders(new Damped(new Sequence(true)))),
  LEADS_TO(new FromReaders(new Damped(new LeadsTo()))),
  ITSELF(new Itself()),
  ABOUT(new About());

  final Source source;

  /** How a signal's lists are made. */
  interface Source extends Serializable {
    /** The batches that hold them. They may hold other signals' lists too. */
    PCollection<Pairs> lists(Signal signal, Making making);
  }

  Signal(Source source) {
    this.source = source;
  }

  /** The design with every signal that this log can give. */
  static Design design(Survey log, KindRoles roles, boolean isDescribed) {
    boolean hasTimes = log.times().length > 0;
    List<String> signals =
        Arrays.stream(values())
            .filter(
                signal ->
                    switch (signal) {
                      case NEXT, NEAR -> hasTimes;
                      case LEADS_TO -> !log.kinds().stream().allMatch(roles::isTarget);
                      case ITSELF -> !log.kinds().stream().allMatch(roles::makesOwn);
                      case ABOUT -> isDescribed;
                      default -> true;
                    })
            .map(Signal::toString)
            .toList();

    return new Design(signals, log.kinds().size() > 1 ? log.kinds() : List.of(), roles, hasTimes);
  }

  /** Its number in a model, or -1. */
  int numberIn(BookTable books) {
    return books.design().signals().indexOf(toString());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
