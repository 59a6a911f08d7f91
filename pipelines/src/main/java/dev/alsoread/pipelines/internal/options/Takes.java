package dev.alsoread.pipelines.internal.options;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** What an option's value is. A switch has no such annotation. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Takes {

  /** A word for the value, or the allowed values with '|' between them. */
  String value();

  double min() default 0;

  double max() default Integer.MAX_VALUE;

  boolean mayBeEmpty() default false;
}
