/** Files read as the sides of a join, and what a run says of their matches. */
@NullMarked
package dev.alsoread.pipelines.internal.joins;

import org.jspecify.annotations.NullMarked;
