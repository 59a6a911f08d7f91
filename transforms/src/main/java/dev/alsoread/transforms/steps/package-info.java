/** Work that can be fused to a transform, so that its results need not become elements. */
@NullMarked
package dev.alsoread.transforms.steps;

import org.jspecify.annotations.NullMarked;
