<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.alsoread</groupId>
    <artifactId>alsoread</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>alsoread-runner-profiles</artifactId>
  <packaging>pom</packaging>
  <description>What the runners have in common: the command, and the conformance suite</description>

  <properties>
    <!-- These modules run beside one another instead. -->
    <test.forks>1</test.forks>
    <engine.jvm.options>@../engine.options</engine.jvm.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.alsoread</groupId>
      <artifactId>alsoread-pipelines</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <!-- Each runner's module compiles and runs the one suite. -->
    <testSourceDirectory>../conformance/java</testSourceDirectory>
    <testResources>
      <testResource>
        <directory>../../pipelines/src/test/resources</directory>
      </testResource>
    </testResources>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <configuration>
            <systemPropertyVariables>
              <org.slf4j.simpleLogger.defaultLogLevel>off</org.slf4j.simpleLogger.defaultLogLevel>
            </systemPropertyVariables>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
          <!-- One execution for all versions of an engine. A runner's profile gives it a phase. -->
          <executions>
            <execution>
              <id>flink</id>
              <phase>none</phase>
              <goals>
                <goal>shade</goal>
              </goals>
              <configuration>
                <!-- The cluster has these. -->
                <artifactSet>
                  <excludes>
                    <exclude>org.apache.flink:*</exclude>
                    <exclude>org.slf4j:*</exclude>
                    <exclude>com.esotericsoftware*:*</exclude>
                    <exclude>com.twitter:chill-java</exclude>
                  </excludes>
                </artifactSet>
              </configuration>
            </execution>
            <execution>
              <id>spark</id>
              <phase>none</phase>
              <goals>
                <goal>shade</goal>
              </goals>
              <configuration>
                <!-- The cluster has these. -->
                <artifactSet>
                  <excludes>
                    <exclude>org.apache.hadoop:*</exclude>
                    <exclude>org.slf4j:*</exclude>
                    <exclude>com.fasterxml.jackson.core:*</exclude>
                    <exclude>com.github.luben:*</exclude>
                    <exclude>org.xerial.snappy:*</exclude>
                  </excludes>
                </artifactSet>
                <!-- The cluster has older versions of these, which would win. -->
                <relocations>
                  <relocation>
                    <pattern>com.google.common</pattern>
                    <shadedPattern>dev.alsoread.shaded.com.google.common</shadedPattern>
                  </relocation>
                  <relocation>
                    <pattern>com.google.protobuf</pattern>
                    <shadedPattern>dev.alsoread.shaded.com.google.protobuf</shadedPattern>
                  </relocation>
                  <relocation>
                    <pattern>org.apache.commons.compress</pattern>
                    <shadedPattern>dev.alsoread.shaded.org.apache.commons.compress</shadedPattern>
                  </relocation>
                  <relocation>
                    <pattern>org.apache.commons.io</pattern>
                    <shadedPattern>dev.alsoread.shaded.org.apache.commons.io</shadedPattern>
                  </relocation>
                  <relocation>
                    <pattern>org.apache.commons.lang3</pattern>
                    <shadedPattern>dev.alsoread.shaded.org.apache.commons.lang3</shadedPattern>
                  </relocation>
                  <relocation>
                    <pattern>org.apache.avro</pattern>
                    <shadedPattern>dev.alsoread.shaded.org.apache.avro</shadedPattern>
                  </relocation>
                  <relocation>
                    <pattern>org.apache.parquet</pattern>
                    <shadedPattern>dev.alsoread.shaded.org.apache.parquet</shadedPattern>
                  </relocation>
                  <relocation>
                    <pattern>shaded.parquet</pattern>
                    <shadedPattern>dev.alsoread.shaded.parquet</shadedPattern>
                  </relocation>
                </relocations>
              </configuration>
            </execution>
          </executions>
          <configuration>
            <outputFile>${project.build.directory}/${project.artifactId}.jar</outputFile>
            <createDependencyReducedPom>false</createDependencyReducedPom>
            <filters>
              <filter>
                <artifact>*:*</artifact>
                <excludes>
                  <exclude>META-INF/*.SF</exclude>
                  <exclude>META-INF/*.DSA</exclude>
                  <exclude>META-INF/*.RSA</exclude>
                  <exclude>**/module-info.class</exclude>
                  <!-- Only a multi-release jar would load these. -->
                  <exclude>META-INF/versions/**</exclude>
                </excludes>
              </filter>
              <!-- Of this, only Protobuf is used. Netty serves pipelines in other languages. -->
              <filter>
                <artifact>org.apache.beam:beam-vendor-grpc-*</artifact>
                <excludes>
                  <exclude>**/netty/**</exclude>
                  <exclude>META-INF/native/**</exclude>
                </excludes>
              </filter>
            </filters>
            <transformers>
              <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
              <transformer implementation="org.apache.maven.plugins.shade.resource.ApacheNoticeResourceTransformer"/>
              <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                <mainClass>dev.alsoread.pipelines.Main</mainClass>
              </transformer>
            </transformers>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <!-- Naming one runner's profile leaves the others out, and builds its jar or package. -->
  <profiles>
    <profile>
      <id>all-runners</id>
      <activation>
        <activeByDefault>true</activeByDefault>
      </activation>
      <modules>
        <module>direct</module>
        <module>flink</module>
        <module>spark</module>
      </modules>
    </profile>
    <!-- For their tests. A plain build leaves them out, to save time. -->
    <profile>
      <id>newer-runners</id>
      <modules>
        <module>flink2</module>
        <module>spark4</module>
      </modules>
    </profile>
    <profile>
      <id>direct-runner</id>
      <modules>
        <module>direct</module>
      </modules>
    </profile>
    <profile>
      <id>flink-runner</id>
      <modules>
        <module>flink</module>
      </modules>
    </profile>
    <profile>
      <id>spark-runner</id>
      <modules>
        <module>spark</module>
      </modules>
    </profile>
    <profile>
      <id>flink2-runner</id>
      <modules>
        <module>flink2</module>
      </modules>
    </profile>
    <profile>
      <id>spark4-runner</id>
      <modules>
        <module>spark4</module>
      </modules>
    </profile>
  </profiles>
</project>
