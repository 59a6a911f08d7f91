/** The lists that serve answers with. The HTTP around them is in the server module. */
@NullMarked
package dev.alsoread.pipelines.internal.jobs.serve;

import org.jspecify.annotations.NullMarked;
