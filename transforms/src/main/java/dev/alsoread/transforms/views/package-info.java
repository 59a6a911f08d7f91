/**
 * Read-only views of results, for a step that is fused to a transform by its {@code via} method.
 *
 * <p>A view, and all that it returns, is valid only during the call that it is passed to: the same
 * objects then show the next result. Copy what must outlive the call.
 */
@NullMarked
package dev.alsoread.transforms.views;

import org.jspecify.annotations.NullMarked;
