package dev.alsoread.transforms;

import static java.util.Objects.requireNonNull;

import dev.alsoread.transforms.views.FitSummary;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.schemas.FieldTypeDescriptors;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.SchemaCoder;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.jspecify.annotations.Nullable;

/** Encodes a {@link Result}, or a record, by the Beam schema of its accessors. */
final class ResultCoder<T> extends SchemaCoder<T> {
  /** Beam generates a class for each instance. */
  private static final Map<Class<?>, ResultCoder<?>> ALL = new ConcurrentHashMap<>();

  private ResultCoder(Class<T> type) {
    super(
        Shape.of(type).schema,
        TypeDescriptor.of(type),
        result -> Shape.of(type).toRow(result),
        row -> type.cast(Shape.of(type).fromRow(row)));
  }

  static boolean encodes(Class<?> type) {
    return (type.getPackageName().equals(Result.class.getPackageName()) || type == FitSummary.class)
        && (type.isRecord() || type.isAnnotationPresent(Result.Fields.class));
  }

  @SuppressWarnings("unchecked") // Each coder is filed under its own type.
  static <T> Coder<T> of(Class<T> type) {
    return (Coder<T>) ALL.computeIfAbsent(type, unused -> new ResultCoder<>(type));
  }

  /** Beam doubts floats. Results compare theirs by their bits, so they can be keys. */
  @Override
  public void verifyDeterministic() {}

  @Override
  public boolean consistentWithEquals() {
    return true;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ResultCoder<?> coder
        && getEncodedTypeDescriptor().equals(coder.getEncodedTypeDescriptor());
  }

  @Override
  public int hashCode() {
    return getEncodedTypeDescriptor().toString().hashCode();
  }

  private record Shape(Schema schema, List<Method> accessors, Constructor<?> constructor) {
    private static final Map<Class<?>, Shape> ALL = new ConcurrentHashMap<>();

    static Shape of(Class<?> type) {
      return ALL.computeIfAbsent(type, Shape::find);
    }

    private static Shape find(Class<?> type) {
      try {
        List<Method> accessors = new ArrayList<>();
        if (type.isRecord()) {
          Arrays.stream(type.getRecordComponents())
              .forEach(part -> accessors.add(part.getAccessor()));
        } else {
          for (String name : requireNonNull(type.getAnnotation(Result.Fields.class)).value()) {
            accessors.add(type.getMethod(name));
          }
        }
        Constructor<?> constructor =
            type.getDeclaredConstructor(
                accessors.stream().map(Method::getReturnType).toArray(Class<?>[]::new));
        constructor.setAccessible(true);
        return new Shape(
            accessors.stream().map(Shape::field).collect(Schema.toSchema()),
            accessors,
            constructor);
      } catch (NoSuchMethodException e) {
        throw new LinkageError(e.getMessage(), e);
      }
    }

    private static Schema.Field field(Method accessor) {
      Class<?> type = accessor.getReturnType();
      TypeDescriptor<?> value =
          type.isEnum()
              ? TypeDescriptors.strings()
              : type.isPrimitive()
                  ? TypeDescriptor.of(MethodType.methodType(type).wrap().returnType())
                  : TypeDescriptor.of(accessor.getGenericReturnType());
      return Schema.Field.of(accessor.getName(), FieldTypeDescriptors.fieldTypeForJavaType(value))
          .withNullable(accessor.getAnnotatedReturnType().isAnnotationPresent(Nullable.class));
    }

    Row toRow(Object result) {
      try {
        List<@Nullable Object> values = new ArrayList<>(accessors.size());
        for (Method accessor : accessors) {
          Object value = accessor.invoke(result);
          values.add(value instanceof Enum<?> choice ? choice.name() : value);
        }
        return Row.withSchema(schema).attachValues(values);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(e.getMessage(), e);
      }
    }

    Object fromRow(Row row) {
      Object[] values = row.getValues().toArray();
      for (int i = 0; i < values.length; i++) {
        if (accessors.get(i).getReturnType() == Suggestion.Source.class) {
          values[i] = Suggestion.Source.valueOf((String) values[i]);
        }
      }
      try {
        return constructor.newInstance(values);
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException(row + " is no " + constructor.getName(), e);
      }
    }
  }
}
