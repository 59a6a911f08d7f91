package dev.alsoread.pipelines.internal.values;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;

import dev.alsoread.transforms.internal.packed.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest {
  private static String join(Random random, int most, String... pieces) {
    return random
        .ints(1 + random.nextInt(most), 0, pieces.length)
        .mapToObj(i -> pieces[i])
        .collect(joining());
  }

  @Property(tries = 20_000, seed = "1")
  void aGlanceAtAnIdAgreesWithTheSlowWay(@ForAll IdForm form, @ForAll Random random) {
    String cell =
        join(
            random,
            4,
            "0",
            "7",
            "12",
            ".",
            ",",
            "-",
            "+",
            "E",
            "E+12",
            "=\"",
            "\"",
            "NULL",
            "\\N",
            "NA",
            "x",
            "0141439513");
    Origin origin = List.of(Origin.BARE, Origin.QUOTED, Origin.TYPED).get(random.nextInt(3));
    Nulls nulls = random.nextBoolean() ? Nulls.USUAL : new Nulls(List.of("0", "x"), true);
    List<Object> fast = new ArrayList<>();
    List<Object> slow = new ArrayList<>();
    Slice one = Slice.of(cell);
    Slice other = Slice.of(cell);

    fast.add(
        new IdReader(new Ids("book", form, nulls), (doubt, id) -> fast.add(doubt))
            .read(one, origin));
    slow.add(
        new IdReader(new Ids("book", form, nulls), (doubt, id) -> slow.add(doubt))
            .respell(other, origin));

    assertThat(cell, List.of(one.toString(), fast), is(List.of(other.toString(), slow)));
  }

  @ParameterizedTest
  @CsvSource({
    "NUMBER,007,7",
    "NUMBER,7.00,7",
    "NUMBER,=\"7\",7",
    "NUMBER,1e+05,100000",
    "NUMBER,7a,7a",
    "ISBN,0-14-143951-3,9780141439518",
    "ISBN,141439513,9780141439518",
    "ISBN,043965548x,9780439655484",
    "ISBN,9780141439518.0,9780141439518",
    "ISBN,0141439514,0141439514",
    "TEXT,007,007"
  })
  void idsHaveAPlainForm(IdForm form, String id, String plain) {
    assertThat(form.compared(id), is(plain));
  }

  @ParameterizedTest
  @CsvSource({
    "9.78014E+12,true",
    "'9,78014E+12',true",
    "1.23456789012346E+19,true",
    "1e+05,false",
    "2.0000101E7,false",
    "12E3,false"
  })
  void roundedIdsAreKnown(String id, boolean isRounded) {
    assertThat(Numbers.isRounded(id), is(isRounded));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-09-01T10:30:00Z",
        "2024-09-01 10:30",
        "2024/9/1 10:30:00.000",
        "2024-09-01 12:30:00+02",
        "2024-09-01 10:30:00 UTC",
        "2024-09-01 10:30 AM",
        "20240901T103000Z",
        "2024-09-01T12:30+02:00[Europe/Paris]",
        "1725186600",
        "1725186600000",
        "1725186600000000",
        "1725186600000000000",
        "1 Sep 2024 10:30"
      })
  void oneMomentHasManySpellings(String text) {
    assertThat(new Times("d MMM yyyy H:mm").seconds(text), is(1_725_186_600.0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "01/09/2024", "2024-02-30", "2024-09-01 25:00", "0000-00-00", "soon"})
  void othersAreNoTimes(String text) {
    assertThat(new Times(null).seconds(text), is(Double.NaN));
  }

  @Property(tries = 5_000, seed = "2")
  void noCellRunsAndTheTextCanBeRestored(@ForAll Random random) {
    String text = join(random, 6, "a", "1", "=", "-", "@", "'", ";", " ", "\"", "\t", "\n");
    String safe = Formulas.defuse(text, true);

    assertThat(
        Arrays.asList(safe.split("[;\t\n]", -1)), everyItem(not(matchesPattern("[ \"]*[-=@].*"))));
    assertThat(Formulas.restore(safe), is(text));
  }
}
