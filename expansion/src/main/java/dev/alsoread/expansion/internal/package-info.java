/**
 * The transforms over rows. Their identifiers, settings and columns are public; these classes are
 * not.
 */
@NullMarked
package dev.alsoread.expansion.internal;

import org.jspecify.annotations.NullMarked;
