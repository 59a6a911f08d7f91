package dev.alsoread.transforms.internal.recommend;

import dev.alsoread.transforms.internal.packed.Dictionary;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What is offered, and to whom.
 *
 * @param users the only users to make lists for, or null for any
 * @param candidates the only books to offer, or null for any
 */
public record Offer(
    int top, int neighbours, @Nullable Dictionary users, @Nullable Dictionary candidates)
    implements Serializable {}
