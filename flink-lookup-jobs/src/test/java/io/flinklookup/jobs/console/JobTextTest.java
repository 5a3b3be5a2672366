package io.flinklookup.jobs.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.jobs.jobfile.JobFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class JobTextTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc: {url: 'jdbc:postgresql://${PATH}/db?password=hunter2', table: t}",
        "jdbc: {url: 'jdbc:oracle:thin:scott/hunter2@db:1521/x', table: t}",
        "kafka: {bootstrap-servers: 'b:1', topic: t, properties: {sasl.jaas.config: '${PATH} required password=\"hunter2\";'}}"
      })
  void noSecretIsCopied(String source, @TempDir Path folder) throws IOException {
    assertThat(exported(source, folder)).contains("${T_").doesNotContain("hunter2");
  }

  @Test
  void aSecretThatIsAVariableStaysAsItWasWritten(@TempDir Path folder) throws IOException {
    assertThat(exported("jdbc: {url: 'jdbc:postgresql://h/db?password=${PATH}', table: t}", folder))
        .contains("h/db?password=${PATH}");
  }

  private static String exported(String source, Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("job.yaml"),
            "{tables: {t: {key: k, " + source + "}}, input: {path: e.csv}, output: {path: out}}");
    return JobText.of(
        file,
        JobFile.read(file, System.getenv(), new Mistakes()),
        JsonNodeFactory.instance.objectNode());
  }
}
