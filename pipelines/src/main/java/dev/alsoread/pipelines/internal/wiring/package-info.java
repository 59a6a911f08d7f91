/** Connects a job's transforms with the files at both ends. */
@NullMarked
package dev.alsoread.pipelines.internal.wiring;

import org.jspecify.annotations.NullMarked;
