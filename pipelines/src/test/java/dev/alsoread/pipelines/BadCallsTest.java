package dev.alsoread.pipelines;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.stringContainsInOrder;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadCallsTest extends Calls {

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
          co-readers --maxListd=3 # Did you mean --maxListed?
          co-reader # Did you mean co-readers?
          co-readers --top=3 # it is an option of similar-books, recommend, popular, evaluate
          co-readers --maxListed 3 # --maxListed=3
          co-readers --maxListed=many # must be a whole number from 0 or more
          co-readers --maxListed=1 --maxListed=2 # more than once
          co-readers --maxOutputSize=big # such as 20g
          co-readers --format=cvs # is not one of csv, tsv
          co-readers --userColumn=3 # Its columns are 'c1', 'c2'
          co-readers --users=@nobody.txt # there is no such file
          co-readers --encoding=klingon # not a known encoding
          co-readers --where=rating # --where='rating>=4'
          co-readers --partitionBy=user # --output=FOLDER/
          co-readers --partitionBy=co_readers --output=@out/ # not a list
          co-readers --output=nowhere://host/out.csv # no file system is set up for nowhere://
          co-readers --output=/dev/null # a pipe or a device
          co-readers --output=@out.xls # .xlsx
          co-readers --runner=SamzaRunner # is not the runner of this build
          co-readers --targetParallelism=some # An option of the runner is wrong
          similar-books --format=hadoop # no layout
          similar-books --alpha=1 # unless --measure is rp3beta
          similar-books --measure=llr,cosine # only --pipeline=evaluate
          similar-books --lookupKey=1 # without --lookup
          evaluate --holdout=1 # from 0.001 to 0.999
          evaluate --timeColumn=1 --seed=2 # no effect with --timeColumn
          join --lookup=@x # --key is missing
          join --key=1 # --lookup is missing
          """)
  void aWrongCallNamesTheFix(String call, String fix) {
    assertFails(2, "--pipeline=" + call + " " + READINGS, fix);
  }

  @Test
  void aMissingFileOrColumn() {
    assertFails(
        2,
        "--pipeline=shelves --input=@missing.csv",
        "no such file",
        "missing.csv",
        "Check the path");
    assertFails(2, "--pipeline=shelves --input=@*.csv", "no file matches");
    assertFails(
        2,
        "--pipeline=shelves --bookColumn=bookid2 " + LOANS,
        "no column 'bookid2'",
        "Did you mean book_id?",
        "'reader_id', 'book_id', 'date'");
    assertFails(2, READINGS, "--pipeline is missing", "co-readers");
  }

  @Test
  void helpListsPipelinesAndThenTheOptionsOfOne() {
    assertThat(
        output("--help"),
        stringContainsInOrder(
            "shelves",
            "fan-out",
            "co-readers",
            "join",
            "cogroup",
            "similar-books",
            "recommend",
            "evaluate"));
    assertThat(
        output("--pipeline=co-readers --help"),
        allOf(
            stringContainsInOrder("Example:", "--input=PATH", "--maxListed=N", "--delimiter"),
            not(containsString("--top"))));
  }
}
