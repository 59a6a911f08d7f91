/** The few shapes of Beam step that every transform is made of. */
@NullMarked
package dev.alsoread.transforms.internal.flow;

import org.jspecify.annotations.NullMarked;
