/** Rules for lists at work: the catalogue's values beside a log's books, and the cut to the top. */
@NullMarked
package dev.alsoread.transforms.internal.editing;

import org.jspecify.annotations.NullMarked;
