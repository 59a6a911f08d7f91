package dev.alsoread.pipelines.internal.jobs.serve;

import dev.alsoread.transforms.views.Repeats;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a request asks of its list. Ids are as the request spelled them.
 *
 * @param among null for all books
 * @param repeats null for the server's own setting
 */
public record ListQuery(
    List<String> books,
    int top,
    List<String> exclude,
    @Nullable List<String> among,
    List<String> where,
    @Nullable Repeats repeats) {
  /** Whether it is the same for everyone who asks for this many. */
  public boolean isPlain() {
    return exclude.isEmpty() && among == null && where.isEmpty();
  }
}
