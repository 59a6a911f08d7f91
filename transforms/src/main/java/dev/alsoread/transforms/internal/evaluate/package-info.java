/** Scores suggestions against held-out readings. */
@NullMarked
package dev.alsoread.transforms.internal.evaluate;

import org.jspecify.annotations.NullMarked;
