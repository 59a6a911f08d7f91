/** A fitted model in a worker's memory, how it ranks for one shelf, and its stored form. */
@NullMarked
package dev.alsoread.transforms.internal.model;

import org.jspecify.annotations.NullMarked;
