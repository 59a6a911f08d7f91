package dev.alsoread.transforms;

import java.io.Serializable;

/**
 * How well suggestions foretell test readings. Means are over the users with a test reading, and
 * are 0 if there is none.
 *
 * @param top the length of each user's list
 * @param users how many users have a test reading
 * @param newUsers how many of them have no counted book to go by
 * @param readings how many test readings there are
 * @param knownReadings how many of them are training readings too, and so cannot be suggested
 * @param recall the mean of a user's hits over their test readings
 * @param precision the mean of a user's hits over {@code top}
 * @param ndcg the mean of hits discounted by log₂(rank + 1), over those of an ideal list
 * @param ndcgError the standard error of {@code ndcg}
 * @param hitRate the share of the users with a hit
 * @param coverage the share of the read books that were suggested to anyone
 */
public record Accuracy(
    int top,
    long users,
    long newUsers,
    long readings,
    long knownReadings,
    double recall,
    double precision,
    double ndcg,
    double ndcgError,
    double hitRate,
    double coverage)
    implements Serializable {}
