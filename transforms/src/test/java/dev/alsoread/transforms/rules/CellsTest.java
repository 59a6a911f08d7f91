package dev.alsoread.transforms.rules;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the rules make of a catalogue's cells. */
class CellsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Catching Fire (The Hunger Games, #2) | thehungergames 2.0 2.0
          The Shining (The Shining #1) | theshining 1.0 1.0
          Boxset (Harry Potter, #1–7) | harrypotter 7.0
          Stories (The Selection, #0.5, 2.5) | theselection 2.5
          Mort (Discworld, #4; Death, #1) | discworld 4.0 4.0
          Ranma, Vol. 1 (Ranma (US 2nd), #1) | ranmaus2nd 1.0 1.0
          Night (and Day) (Dark-Hunter #5, Were-Hunter #1) | darkhunter 5.0 5.0
          Learning C# (Second Edition) | ''
          """)
  void seriesAreFoundInTitles(String title, String values) {
    assertThat(String.join(" ", Series.<String>inTitle(text -> text).valuesOf(title)), is(values));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Moby-Dick | MOBY DICK / | true
          J. K. Rowling | JK Rowling. | true
          Étude | etude | true
          Straße | STRASSE | true
          Tome 1-2 | Tome 12 | false
          Learning C++ | Learning C# | false
          Learning C++ | Learning C | false
          がく | かく | false
          """)
  void onlySpellingIsOverlooked(String one, String other, boolean areOne) {
    Works<String> works = Works.by(List::of);
    assertThat(works.valuesOf(one).equals(works.valuesOf(other)), is(areOne));
  }
}
