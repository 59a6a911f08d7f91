package dev.alsoread.expansion;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Objects;
import java.util.logging.Logger;
import org.apache.beam.fn.harness.ExternalWorkerService;
import org.apache.beam.runners.fnexecution.artifact.ArtifactRetrievalService;
import org.apache.beam.sdk.expansion.service.ExpansionService;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.PortablePipelineOptions;
import org.apache.beam.vendor.grpc.v1p69p0.io.grpc.netty.NettyServerBuilder;

/**
 * Expands the transforms, and unless it is given another environment, also runs them, so that no
 * Docker is needed. Beam's own launcher would offer that on every interface, to anyone.
 */
public final class Service {
  /** Beam's worker leaves its channels to the garbage collector, and gRPC would report each. */
  private static final Logger CHANNELS =
      Logger.getLogger(
          "org.apache.beam.vendor.grpc.v1p69p0.io.grpc.internal.ManagedChannelOrphanWrapper");

  private Service() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    if (arguments.length == 0 || !arguments[0].matches("[1-9]\\d{0,4}")) {
      System.err.println("Usage: java -jar alsoread-expansion.jar PORT [Beam's options]");
      System.exit(2);
    }
    System.getProperties().putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", "warn");
    CHANNELS.setFilter(report -> false);
    InetSocketAddress address =
        new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[0]));
    String here = "127.0.0.1:" + address.getPort();
    PortablePipelineOptions options =
        PipelineOptionsFactory.fromArgs(Arrays.copyOfRange(arguments, 1, arguments.length))
            .as(PortablePipelineOptions.class);
    if (Objects.toString(options.getDefaultEnvironmentType(), "").isEmpty()) {
      options.setDefaultEnvironmentType("EXTERNAL");
      options.setDefaultEnvironmentConfig(here);
    }
    var server =
        NettyServerBuilder.forAddress(address)
            .addService(new ExpansionService(options))
            .addService(new ArtifactRetrievalService())
            .addService(new ExternalWorkerService(options))
            .build()
            .start();
    System.err.println("Serving alsoread's transforms at " + here + ".");
    server.awaitTermination();
  }
}
