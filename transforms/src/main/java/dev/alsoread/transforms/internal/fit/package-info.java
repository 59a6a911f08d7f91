/** Learns from held-out readings what each vote is worth. */
@NullMarked
package dev.alsoread.transforms.internal.fit;

import org.jspecify.annotations.NullMarked;
