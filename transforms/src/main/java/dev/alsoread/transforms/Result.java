package dev.alsoread.transforms;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a result type its equality and text from one list of its fields. */
abstract class Result {

  /** The accessors that make up a result's schema, in the order of its constructor. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface Fields {
    String[] value();
  }

  abstract List<Object> fields();

  @Override
  @SuppressWarnings("EqualsGetClass") // All subclasses are final.
  public boolean equals(@Nullable Object other) {
    return other != null
        && other.getClass() == getClass()
        && fields().equals(((Result) other).fields());
  }

  @Override
  public int hashCode() {
    return fields().hashCode();
  }

  @Override
  public String toString() {
    return getClass().getSimpleName() + fields();
  }
}
