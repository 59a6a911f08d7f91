<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.alsoread</groupId>
    <artifactId>alsoread</artifactId>
    <version>0.1.0</version>
    <relativePath>../../..</relativePath>
  </parent>
  <artifactId>alsoread-it-kafka</artifactId>
  <packaging>pom</packaging>
  <description>The class path of a Kafka broker</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka_2.13</artifactId>
      <version>4.1.2</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
    </dependency>
  </dependencies>
</project>
