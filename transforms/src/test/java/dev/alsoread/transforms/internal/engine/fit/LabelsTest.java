package dev.alsoread.transforms.internal.engine.fit;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.alsoread.transforms.internal.engine.model.Design;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.shelves.KindRoles;
import dev.alsoread.transforms.internal.engine.shelves.ReadingWriter;
import dev.alsoread.transforms.internal.engine.shelves.Shelver;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LabelsTest {
  /** The label chooses the user's slice, which must be the same when a step is run again. */
  @Property(tries = 20, seed = "1")
  void aLabelOfOrdersWithNoTimesIsTheSameInAnyOrderOfRows(@ForAll Random random) {
    List<Integer> books = new ArrayList<>(random.ints(0, 99).distinct().limit(9).boxed().toList());
    List<String> first = labels(books);
    Collections.shuffle(books, random);

    assertThat(labels(books), is(first));
  }

  private static List<String> labels(List<Integer> books) {
    List<Pairs> readings = new ArrayList<>();
    ReadingWriter writer = new ReadingWriter(Integer.MAX_VALUE, readings::add);
    for (int book : books) {
      writer.next.order = 1L + book % 3;
      writer.add(Slice.of("user"), Slice.of("book " + book));
    }
    writer.flush();
    Design design =
        new Design(List.of(Design.TOGETHER), List.of(), KindRoles.NONE, false, true, false);
    return Labels.attach(Shelver.shelve(readings), design, false).users().strings();
  }
}
