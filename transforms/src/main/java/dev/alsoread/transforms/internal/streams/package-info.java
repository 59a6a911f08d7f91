/** Side inputs for the windows of a stream. */
@NullMarked
package dev.alsoread.transforms.internal.streams;

import org.jspecify.annotations.NullMarked;
