/**
 * Beam transforms for a log of who read which book, and a join of any two keyed collections.
 *
 * <pre>{@code
 * PCollection<KV<String, String>> readings = ...; // user, book
 * Shelves shelves = readings.apply(GroupByUser.create());
 * ShelvesByBook byBook = shelves.apply(FanOutByBook.create());
 *
 * PCollection<CoReading> coReadings = byBook.apply(CoReaders.create().withMaxListed(20));
 * PCollection<SimilarBook> similar = byBook.apply(SimilarBooks.by(Measure.llr()).withTop(200));
 * PCollection<Suggestion> suggestions = shelves.apply(Recommend.from(similar).withTop(10));
 * }</pre>
 *
 * <p>Results are exact, and the same on every runner, at any parallelism and for any order of the
 * input. "By id" means {@link java.lang.String#compareTo}. In fixed or sliding windows, bounded or
 * not, each window has the result of its readings alone. Every result has its coder, and all but
 * {@code Joined} a schema: there is nothing to register and no runner flag to set.
 *
 * <p>For speed, {@link dev.alsoread.transforms.Readings} and {@link
 * dev.alsoread.transforms.KeyedRows} take input with no element for each row, and each transform's
 * {@code via} gives its results to a {@link dev.alsoread.transforms.steps.Step} as views.
 *
 * <p>Packages named {@code internal}, and members marked {@code @Internal}, may change in any
 * release.
 */
@NullMarked
package dev.alsoread.transforms;

import org.jspecify.annotations.NullMarked;
