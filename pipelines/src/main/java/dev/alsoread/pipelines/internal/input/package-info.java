/** Gives an input's rows to the pipeline, split by split, and accounts for every one. */
@NullMarked
package dev.alsoread.pipelines.internal.input;

import org.jspecify.annotations.NullMarked;
