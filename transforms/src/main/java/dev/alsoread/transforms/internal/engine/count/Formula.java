package dev.alsoread.transforms.internal.engine.count;

import java.io.Serializable;
import java.util.List;

/**
 * How a pair of books is scored. Unless readers are weighed, a score must not rise with the other
 * book's readers while the shared ones stay the same: {@link Neighbours} skips books on that
 * ground.
 */
public interface Formula extends Serializable {

  /** Scores the neighbours of one book after another. */
  interface Scorer {

    /** Starts on a book with this many readers. */
    void start(int readers);

    /**
     * The score of another book. Anything below {@code floor} may be returned for a score that
     * rounds to less than it, and 0 for a pair that has no score.
     */
    double score(int shared, long weight, int other, float floor);

    /**
     * Notes the entries of a weighed row that may have at least this score, and returns how many.
     */
    default int reaching(float least, SharedRow row, long[] weights, int[] into) {
      for (int i = 0; i < row.size(); i++) {
        into[i] = i;
      }
      return row.size();
    }
  }

  /** Far more than rounding to a float can add; keeps a cheap bound from ruling out a tie. */
  double SLACK = 1 + 1e-6;

  Scorer scorer(Catalogue catalogue);

  /** The one sum that the scorer needs besides the counts, or none. */
  default List<Weighing> weighing() {
    return List.of();
  }

  /** A formula of the counts alone. */
  interface OfCounts extends Formula {

    double score(double shared, double readers, double otherReaders, double users, double floor);

    @Override
    default Scorer scorer(Catalogue catalogue) {
      int[] readersOf = catalogue.readers();
      double users = (double) catalogue.shelves().countedUsers();
      return new Scorer() {
        private double readers;

        @Override
        public void start(int readers) {
          this.readers = readers;
        }

        @Override
        public double score(int shared, long weight, int other, float floor) {
          return OfCounts.this.score(shared, readers, readersOf[other], users, floor);
        }
      };
    }
  }

  /** Shared readers over the geometric mean of both books' readers. */
  record Cosine(double shrink) implements OfCounts {
    @Override
    public double score(
        double shared, double readers, double otherReaders, double users, double floor) {
      double product = readers * otherReaders;
      return shared * shared * SLACK < floor * floor * product
          ? 0
          : shared / (Math.sqrt(product) + shrink);
    }
  }

  /** Shared readers over the readers of either book. */
  record Jaccard(double shrink) implements OfCounts {
    @Override
    public double score(
        double shared, double readers, double otherReaders, double users, double floor) {
      return shared / (readers + otherReaders - shared + shrink);
    }
  }

  /** Shared readers over the number that chance would give. */
  record Lift() implements OfCounts {
    @Override
    public double score(
        double shared, double readers, double otherReaders, double users, double floor) {
      return shared * users / (readers * otherReaders);
    }
  }

  /** Shared readers. */
  record Count() implements OfCounts {
    @Override
    public double score(
        double shared, double readers, double otherReaders, double users, double floor) {
      return shared;
    }
  }
}
