package dev.alsoread.transforms.internal.live;

import dev.alsoread.transforms.internal.engine.advise.Request;
import dev.alsoread.transforms.internal.engine.advise.SharedAdviser;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.views.SuggestionsView;
import java.util.function.Function;

/** Turns a shelf into its user's list, in the form that is wanted. Threads may share it. */
public record Responder<O>(
    SharedAdviser adviser, Request request, Function<SuggestionsView, O> form) {
  public O answer(String user, KeptShelf shelf) {
    Slice id = Slice.of(user);
    return adviser.advise(id, out -> shelf.copy(id, out), request, form);
  }
}
