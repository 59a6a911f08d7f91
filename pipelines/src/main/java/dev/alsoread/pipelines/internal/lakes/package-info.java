/**
 * Delta Lake and Iceberg tables. Their libraries say which rows are current, and Parquet's reads
 * them.
 */
@NullMarked
package dev.alsoread.pipelines.internal.lakes;

import org.jspecify.annotations.NullMarked;
