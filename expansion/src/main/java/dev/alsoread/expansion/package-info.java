/** The service through which Beam's other languages use the transforms. */
@NullMarked
package dev.alsoread.expansion;

import org.jspecify.annotations.NullMarked;
