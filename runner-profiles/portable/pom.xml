<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.alsoread</groupId>
    <artifactId>alsoread-runner-profiles</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>alsoread-portable</artifactId>
  <description>Runs the conformance suite through PortableRunner and Flink's job server. It is not for users.</description>

  <properties>
    <!-- The others test how the command tunes an engine of its own. -->
    <test>${portable.tests}, StreamsTest, EmbeddedTest#isQuietAndUsesOnlyTheLoopbackAddress</test>
    <portable.tests>ConformanceTest, LibraryTest</portable.tests>
    <!-- The job server walks a graph by recursion, and LibraryTest's has every transform in it. -->
    <engine.jvm.options>@../engine.options -Xss32m</engine.jvm.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.alsoread</groupId>
      <artifactId>alsoread-flink</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.beam</groupId>
      <artifactId>beam-runners-portability-java</artifactId>
      <version>${beam.version}</version>
      <exclusions>
        <exclusion>
          <groupId>io.confluent</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.google.cloud.hosted.kafka</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- Beam's worker needs it, does not declare it, and without it hangs. -->
    <dependency>
      <groupId>com.github.jbellis</groupId>
      <artifactId>jamm</artifactId>
      <version>0.4.0</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-core</artifactId>
      <version>2.20.0</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
