/** Shelves that are kept as state, and grow by one reading at a time. */
@NullMarked
package dev.alsoread.transforms.internal.live;

import org.jspecify.annotations.NullMarked;
