package dev.alsoread.transforms.internal.signals;

import dev.alsoread.transforms.internal.flow.Sizing;
import java.io.Serializable;

/** How long a signal's lists are, and how many readers a pair or a popular book must have. */
public record Limits(int neighbours, int minShared, Sizing sizing) implements Serializable {}
