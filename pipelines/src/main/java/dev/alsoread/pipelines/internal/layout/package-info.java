/** Finds a path's files, and each one's format, separator, header and columns. */
@NullMarked
package dev.alsoread.pipelines.internal.layout;

import org.jspecify.annotations.NullMarked;
