/** What a model is made from: each signal's lists, and how much each book is read. */
@NullMarked
package dev.alsoread.transforms.internal.signals;

import org.jspecify.annotations.NullMarked;
