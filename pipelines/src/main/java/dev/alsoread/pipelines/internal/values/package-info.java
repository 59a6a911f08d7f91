/** What the text of a cell means: as an id, a number or a time, and under a condition. */
@NullMarked
package dev.alsoread.pipelines.internal.values;

import org.jspecify.annotations.NullMarked;
