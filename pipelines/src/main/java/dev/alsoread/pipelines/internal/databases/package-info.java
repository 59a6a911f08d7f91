/** Tables behind a JDBC URL. Only the submitting process connects, so no password leaves it. */
@NullMarked
package dev.alsoread.pipelines.internal.databases;

import org.jspecify.annotations.NullMarked;
