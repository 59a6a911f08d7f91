/** The shape of a result, and its rows as bytes in each format. */
@NullMarked
package dev.alsoread.pipelines.internal.encoding;

import org.jspecify.annotations.NullMarked;
