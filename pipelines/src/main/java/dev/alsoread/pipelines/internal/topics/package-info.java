/** Kafka's topics, in and out. Nothing loads these classes unless an option names a topic. */
@NullMarked
package dev.alsoread.pipelines.internal.topics;

import org.jspecify.annotations.NullMarked;
