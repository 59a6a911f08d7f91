package dev.alsoread.transforms.internal.beam.signals;

import static java.util.stream.Collectors.toCollection;

import dev.alsoread.transforms.internal.engine.count.LogLikelihood;
import dev.alsoread.transforms.internal.engine.count.Rp3Beta;
import dev.alsoread.transforms.internal.engine.fit.Damped;
import dev.alsoread.transforms.internal.engine.fit.LeadsTo;
import dev.alsoread.transforms.internal.engine.fit.Sequence;
import dev.alsoread.transforms.internal.engine.fit.Together;
import dev.alsoread.transforms.internal.engine.model.BookTable;
import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.internal.engine.shelves.KindRoles;
import dev.alsoread.transforms.internal.engine.shelves.LogProfile;
import dev.alsoread.transforms.views.ListKind;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** The ways in which a model relates books. Each gives every book a list of neighbours. */
@SuppressWarnings("ImmutableEnumChecker") // Sources are records of constants.
public enum Signal {
  LLR(new ReaderSignal(new LogLikelihood())),
  RP3BETA(new ReaderSignal(new Rp3Beta(0.6, 0.2))),
  RARE(new ReaderSignal(new Rp3Beta(0.6, 0.7))),
  FAR(new ChainedSignal(RP3BETA)),
  FARTHER(new ChainedSignal(FAR)),
  NEXT(new ReaderSignal(new Damped(new Sequence(false), 0.2))),
  NEAR(new ReaderSignal(new Damped(new Sequence(true), 0.2))),
  LEADS_TO(new ReaderSignal(new Damped(new LeadsTo(), 0.2))),
  TOGETHER(new ReaderSignal(new Damped(new Together(1), 0.2))),
  TOGETHER_RARE(new ReaderSignal(new Damped(new Together(0.5), 0.7))),
  ITSELF(new IdentitySignal()),
  ABOUT(new CatalogueSignal());

  final Source source;

  /** How a signal's lists are made. */
  sealed interface Source extends Serializable permits ReaderSignal, ChainedSignal, OwnStep {}

  /**
   * A source whose lists come neither from the pass over the readers' blocks nor from another
   * signal.
   */
  non-sealed interface OwnStep extends Source {
    /** The lists, if this log can give any. */
    Optional<PCollection<KV<Integer, Pairs>>> lists(Signal signal, SignalBuilder builder);
  }

  Signal(Source source) {
    this.source = source;
  }

  /** The design with every signal that this log can give. */
  static Design design(LogProfile log, KindRoles roles, List<String> fields, Set<ListKind> lists) {
    boolean hasTimes = log.times().length > 0;
    List<String> signals =
        Arrays.stream(values())
            .filter(
                signal ->
                    switch (signal) {
                      case NEXT, NEAR -> hasTimes;
                      case LEADS_TO -> !log.kinds().stream().allMatch(roles::isTarget);
                      case ITSELF -> !log.kinds().stream().allMatch(roles::makesOwn);
                      case TOGETHER, TOGETHER_RARE ->
                          lists.contains(ListKind.CARTS) && (hasTimes || log.hasOrders());
                      case ABOUT -> false;
                      default -> true;
                    })
            .map(Signal::toString)
            .collect(toCollection(ArrayList::new));
    fields.forEach(field -> signals.add(ABOUT + " " + field));
    return new Design(
        List.copyOf(signals),
        log.kinds().size() > 1 ? log.kinds() : List.of(),
        roles,
        hasTimes,
        true,
        lists.contains(ListKind.REPEATS) && log.hasOrders());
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
