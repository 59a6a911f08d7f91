/** How the command speaks to its user: its errors, its wording and its progress. */
@NullMarked
package dev.alsoread.pipelines.internal.messages;

import org.jspecify.annotations.NullMarked;
