/** Stages rows in sorted runs, and commits the result. */
@NullMarked
package dev.alsoread.pipelines.internal.output;

import org.jspecify.annotations.NullMarked;
