/** Files read as readings or as saved lists, and what a run says of them. */
@NullMarked
package dev.alsoread.pipelines.internal.logs;

import org.jspecify.annotations.NullMarked;
