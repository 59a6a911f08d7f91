/** Decides which readings are held out. */
@NullMarked
package dev.alsoread.transforms.internal.splits;

import org.jspecify.annotations.NullMarked;
