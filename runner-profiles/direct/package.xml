<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>package</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <baseDirectory>alsoread</baseDirectory>
  <fileSets>
    <fileSet>
      <directory>../../src/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>../..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>docs/**</include>
        <include>src/examples/**</include>
      </includes>
    </fileSet>
  </fileSets>
  <files>
    <file>
      <source>${project.build.directory}/alsoread-direct.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <!-- The jar above has what is needed of this one. -->
        <exclude>org.apache.beam:beam-vendor-grpc-*</exclude>
        <!-- TLS for gRPC and for Google's clients, which the package lacks. -->
        <exclude>org.conscrypt:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
