package dev.alsoread.pipelines.internal.options;

import org.jspecify.annotations.Nullable;

/** For pipelines that can be limited to some users. */
public interface UserListOptions extends LogOptions {
  @Means("Write rows only for these users, an id on each line. The whole log still counts.")
  @Takes("FILE")
  @Nullable String users();
}
