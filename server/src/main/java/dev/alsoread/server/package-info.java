/** The HTTP server of {@code --pipeline=serve}. Nothing here is for other programs to call. */
@NullMarked
package dev.alsoread.server;

import org.jspecify.annotations.NullMarked;
