/**
 * Rules for lists: what a catalogue says about which books may be shown together. They know nothing
 * of scores, so each works with every measure and model. Put them together as {@link
 * dev.alsoread.transforms.rules.Rules}.
 */
@NullMarked
package dev.alsoread.transforms.rules;

import org.jspecify.annotations.NullMarked;
