package dev.alsoread.pipelines.internal.formats;

import java.io.Serializable;

/**
 * Whole rows of one file: a range of bytes, or of Parquet row groups.
 *
 * @param firstPosition the line or row number that the range starts at
 */
public record Split(long from, long to, long firstPosition) implements Serializable {}
