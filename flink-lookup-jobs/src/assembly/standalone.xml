<?xml version="1.0" encoding="UTF-8"?>
<!-- The launcher with all that it runs on, which needs only Java. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>standalone</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <baseDirectory>flink-lookup-${project.version}</baseDirectory>
  <files>
    <file>
      <source>${project.basedir}/../flink-lookup</source>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/${project.build.finalName}.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/flink</directory>
      <outputDirectory>lib</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>*.md</include>
        <include>LICENSE*</include>
        <include>docs/**</include>
      </includes>
      <excludes>
        <exclude>docs/examples/*/out/**</exclude>
        <exclude>docs/java-example/target/**</exclude>
      </excludes>
    </fileSet>
  </fileSets>
</assembly>
