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
          <executions>
            <execution>
              <goals>
                <goal>shade</goal>
              </goals>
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
  </profiles>
</project>
