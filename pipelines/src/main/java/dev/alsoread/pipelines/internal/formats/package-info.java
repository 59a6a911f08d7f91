/** Reads the rows of a file whose layout is known. */
@NullMarked
package dev.alsoread.pipelines.internal.formats;

import org.jspecify.annotations.NullMarked;
