/** The pipelines, one class each: a chain of the library's public transforms. */
@NullMarked
package dev.alsoread.pipelines.internal.jobs;

import org.jspecify.annotations.NullMarked;
