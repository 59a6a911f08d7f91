<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.alsoread</groupId>
    <artifactId>alsoread-runner-profiles</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>alsoread-spark4</artifactId>

  <properties>
    <spark.version>4.0.5</spark.version>
    <spark.scope>compile</spark.scope>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- Spark's Scala module for Jackson refuses any other minor version. -->
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>2.18.8</version>
        <scope>import</scope>
        <type>pom</type>
      </dependency>
      <!-- Beam's runner asks for older versions of these two. -->
      <dependency>
        <groupId>org.apache.spark</groupId>
        <artifactId>spark-common-utils_2.13</artifactId>
        <version>${spark.version}</version>
        <scope>${spark.scope}</scope>
        <exclusions>
          <exclusion>
            <groupId>org.apache.logging.log4j</groupId>
            <artifactId>log4j-slf4j2-impl</artifactId>
          </exclusion>
        </exclusions>
      </dependency>
      <dependency>
        <groupId>org.apache.spark</groupId>
        <artifactId>spark-sql-api_2.13</artifactId>
        <version>${spark.version}</version>
        <scope>${spark.scope}</scope>
        <exclusions>
          <!-- Its empty SparkConf and SparkContext would hide the real ones. -->
          <exclusion>
            <groupId>org.apache.spark</groupId>
            <artifactId>spark-connect-shims_2.13</artifactId>
          </exclusion>
        </exclusions>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.apache.beam</groupId>
      <artifactId>beam-runners-spark-4</artifactId>
      <version>${beam.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>${spark.scope}</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-streaming_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>${spark.scope}</scope>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>../spark/src/main/java</sourceDirectory>
    <resources>
      <resource>
        <directory>../spark/src/main/resources</directory>
      </resource>
    </resources>
  </build>

  <profiles>
    <profile>
      <id>spark4-runner</id>
      <properties>
        <spark.scope>provided</spark.scope>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-shade-plugin</artifactId>
            <executions>
              <execution>
                <id>spark</id>
                <phase>package</phase>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
