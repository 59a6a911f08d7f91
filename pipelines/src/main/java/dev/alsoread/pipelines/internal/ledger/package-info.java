/** What workers hand back to the submitting process, and the folder that it passes through. */
@NullMarked
package dev.alsoread.pipelines.internal.ledger;

import org.jspecify.annotations.NullMarked;
