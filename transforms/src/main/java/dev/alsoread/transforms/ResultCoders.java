package dev.alsoread.transforms;

import java.util.List;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.CannotProvideCoderException;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderProvider;
import org.apache.beam.sdk.coders.CoderProviderRegistrar;
import org.apache.beam.sdk.values.TypeDescriptor;

/**
 * Lets Beam infer the coders of this package's results, and with them their schemas, wherever a
 * pipeline passes them on. Through the schema registry, those with a score could not be keys.
 *
 * @hidden
 */
@Internal
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know this standard tag.
public final class ResultCoders implements CoderProviderRegistrar {

  /** Called by {@link java.util.ServiceLoader}. */
  public ResultCoders() {}

  @Override
  public List<CoderProvider> getCoderProviders() {
    return List.of(
        new CoderProvider() {
          @Override
          @SuppressWarnings("unchecked") // The raw type has just been checked.
          public <T> Coder<T> coderFor(TypeDescriptor<T> type, List<? extends Coder<?>> sides)
              throws CannotProvideCoderException {
            if (ResultCoder.encodes(type.getRawType())) {
              return (Coder<T>) ResultCoder.of(type.getRawType());
            }
            if (type.getRawType() != Joined.class || sides.size() != 2) {
              throw new CannotProvideCoderException(
                  type + " is no result, or Joined of known types");
            }
            return (Coder<T>) Joined.coder(sides.get(0), sides.get(1));
          }
        });
  }
}
