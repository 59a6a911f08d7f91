package dev.alsoread.pipelines.internal.cli;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.PipelineOptionsRegistrar;
import org.apache.beam.sdk.util.common.ReflectHelpers;

/**
 * Beam's registry of options. Left alone, it starts by checking each interface on the class path
 * against all the others, which is a fifth of a short run. So it starts empty, and is filled only
 * for a call that names an option of the runner.
 */
final class Registry {
  private Registry() {}

  static void startEmpty() {
    Thread thread = Thread.currentThread();
    ClassLoader whole = thread.getContextClassLoader();
    thread.setContextClassLoader(
        new ClassLoader(whole) {
          @Override
          public Enumeration<URL> getResources(String name) throws IOException {
            return name.endsWith(PipelineOptionsRegistrar.class.getName())
                ? Collections.emptyEnumeration()
                : super.getResources(name);
          }
        });
    try {
      PipelineOptionsFactory.fromArgs().withoutStrictParsing(); // Only to initialise the class.
    } finally {
      thread.setContextClassLoader(whole);
    }
  }

  static void fill() {
    ReflectHelpers.loadServicesOrdered(PipelineOptionsRegistrar.class)
        .forEach(some -> some.getPipelineOptions().forEach(PipelineOptionsFactory::register));
  }
}
