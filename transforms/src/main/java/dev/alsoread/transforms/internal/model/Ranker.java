package dev.alsoread.transforms.internal.model;

import static java.util.Objects.requireNonNull;

import dev.alsoread.transforms.internal.packed.Top;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One shelf's suggestions by a model, best first. Reused from shelf to shelf. */
public final class Ranker {
  private static final int REASONS = 3;

  private final BookTable table;
  private final float[][] points;
  private final Ballot ballot;
  private final Top top = new Top();
  private final Int2IntMap placeById = new Int2IntOpenHashMap();
  private final IntArrayList because = new IntArrayList();
  private @Nullable Top[] givers = {};
  private int size;

  public Ranker(WholeModel model) {
    table = model.books();
    points =
        Arrays.stream(model.card().weights())
            .map(weights -> Scorecard.points(table.design(), model.card().curves(), weights))
            .toArray(float[][]::new);
    ballot = new Ballot(table, model.lists());
  }

  public void rank(Voters shelf, int wanted, IntPredicate mayOffer) {
    byte[] levels = ballot.poll(shelf, wanted, mayOffer);
    float[] scores = new float[ballot.candidates().size()];
    if (points.length > 0) {
      Scorecard.add(points[ballot.cohort()], levels, 0, table.design().channels(), scores);
      Scorecard.toChances(scores);
    }
    top.reset(wanted);
    placeById.clear();
    for (int place = 0; place < scores.length; place++) {
      // A model with no points is a list of popular books, which keep their order.
      int tie = points.length > 0 ? table.idPlaces()[ballot.candidates().getInt(place)] : place;
      if (top.offer(Top.standingOfFloat(scores[place], tie))) {
        placeById.put(tie, place);
      }
    }
    size = top.sort();
    givers = new Top[0];
  }

  public int size() {
    return size;
  }

  private int place(int rank) {
    return placeById.get(Top.idPlace(top.get(rank)));
  }

  public int code(int rank) {
    return ballot.candidates().getInt(place(rank));
  }

  public float score(int rank) {
    return Top.floatScore(top.get(rank));
  }

  public boolean isPopular(int rank) {
    return ballot.strongestSignal(place(rank)) < 0;
  }

  public boolean isFromCatalogue(int rank) {
    return !isPopular(rank)
        && table.design().signals().get(ballot.strongestSignal(place(rank))).equals(Design.ABOUT);
  }

  /** The lists are gone over again only if reasons are asked for. */
  public IntList givers(int rank) {
    if (givers.length == 0) {
      givers = new Top[ballot.candidates().size()];
      for (int each = 0; each < size; each++) {
        Top few = new Top();
        few.reset(REASONS);
        givers[place(each)] = few;
      }
      ballot.findGivers(givers);
    }
    Top few = requireNonNull(givers[place(rank)]);
    because.clear();
    for (int i = 0, count = few.sort(); i < count; i++) {
      because.add(table.byId()[Top.idPlace(few.get(i))]);
    }
    return because;
  }
}
