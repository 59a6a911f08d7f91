package dev.alsoread.transforms.internal.engine.count;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.internal.engine.packed.Sizing;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.shelves.ReadingWriter;
import dev.alsoread.transforms.internal.engine.shelves.Shelver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BlockPlanTest {

  /** 1,000 users with 4 books each of 2,000, and one more that 30% of them read. */
  private static Catalogue catalogue() {
    List<Pairs> batches = new ArrayList<>();
    ReadingWriter pairs = new ReadingWriter(1 << 20, batches::add);
    Random random = new Random(1);
    for (int user = 0; user < 1000; user++) {
      Slice name = Slice.of("u" + user);
      random.ints(4, 0, 2000).forEach(book -> pairs.add(name, Slice.of("b" + book)));
      if (user < 300) {
        pairs.add(name, Slice.of("best-seller"));
      }
    }
    pairs.flush();
    Census census = new Census(Integer.MAX_VALUE);
    census.count(Shelver.shelve(batches));
    return census.catalogue();
  }

  @Test
  void onlyABookThatOverflowsABlockIsSplitAndTheBlocksFit() {
    BlockPlan plan = BlockPlan.of(catalogue(), new Sizing(2, 1 << 20, 1 << 20, 1000), false);

    assertThat(
        plan.catalogue().ids().select(plan.booksOf(BlockPlan.BEST_SELLER)).strings(),
        contains("best-seller"));
    assertThat(plan.slices(), is(2));
    for (int block = 0; block < plan.blocks(); block++) {
      assertThat(
          Arrays.stream(plan.booksOf(block)).mapToLong(book -> plan.catalogue().work()[book]).sum(),
          lessThan(1100L));
    }
  }

  @Test
  void aLargeLogOfFewBooksIsSlicedWholeUnlessItsRowsAreHeld() {
    List<Pairs> batches = new ArrayList<>();
    ReadingWriter pairs = new ReadingWriter(1 << 20, batches::add);
    for (int row = 0; row < 3000; row++) {
      pairs.add(Slice.of("u" + row / 10), Slice.of("b" + row % 50));
    }
    pairs.flush();
    Census census = new Census(Integer.MAX_VALUE);
    census.count(Shelver.shelve(batches));
    Sizing sizing = new Sizing(1, 1 << 20, 1 << 20, 1000);

    BlockPlan sliced = BlockPlan.of(census.catalogue(), sizing, false);
    BlockPlan held = BlockPlan.of(census.catalogue(), sizing, true);

    assertThat(sliced.slices(), is(3));
    assertThat(sliced.booksOf(BlockPlan.BEST_SELLER).length, is(50));
    assertThat(held.booksOf(BlockPlan.BEST_SELLER).length, is(10));
  }

  @Test
  void aLogThatFitsIsCopiedOnceForEachWorker() {
    BlockPlan plan = BlockPlan.of(catalogue(), new Sizing(3, 100, 1 << 20, 5000), false);

    assertThat(plan.blocks(), is(3));
    assertThat(plan.booksOf(BlockPlan.BEST_SELLER).length, is(0));
  }
}
