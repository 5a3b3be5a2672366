package io.flinklookup.core.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class FileSetTest {
  @TempDir Path folder;

  @BeforeEach
  void makeFiles() throws IOException {
    for (String name :
        List.of(
            "a.csv",
            "b.jsonl",
            "odd[1].csv",
            "d/c.csv",
            "d/e/10:15.csv",
            "d/_SUCCESS",
            "d/.hidden/x.csv")) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), "");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.csv       | a.csv
          odd[1].csv  | odd[1].csv
          d           | d/c.csv d/e/10:15.csv
          d/          | d/c.csv d/e/10:15.csv
          *.csv       | a.csv odd[1].csv
          {a,b}.*     | a.csv b.jsonl
          */*.csv     | d/c.csv
          d/*         | d/c.csv d/e/10:15.csv
          **/*.csv    | a.csv d/c.csv d/e/10:15.csv odd[1].csv
          **/*.{csv,jsonl} | a.csv b.jsonl d/c.csv d/e/10:15.csv odd[1].csv
          d/_SUCCESS  | d/_SUCCESS
          """)
  void listsInOrderOfName(String pattern, String names) {
    assertThat(list(pattern)).extracting(DataFile::name).containsExactly(names.split(" "));
  }

  @Test
  void refusesASetWithNoFiles() {
    assertThatThrownBy(() -> list("*.xml")).hasMessageStartingWith("*.xml: no files");
    assertThatThrownBy(() -> list("gone.csv")).hasMessageStartingWith("gone.csv: no such file");
  }

  @Test
  void aSocketInAFolderIsNoFile() throws IOException {
    try (var socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      socket.bind(UnixDomainSocketAddress.of(folder.resolve("d/app.sock")));

      assertThat(list("d")).extracting(DataFile::name).containsExactly("d/c.csv", "d/e/10:15.csv");
      assertThatThrownBy(() -> list("d/app.sock")).hasMessageContaining("a pipe or a device");
    }
  }

  @Test
  void aFolderThatExistsHasNoWildcards() throws IOException {
    Files.writeString(Files.createDirectory(folder.resolve("q [old]")).resolve("x.csv"), "");

    assertThat(list("q [old]/*.csv")).extracting(DataFile::name).containsExactly("q [old]/x.csv");
  }

  private List<DataFile> list(String pattern) {
    return new FileSet(folder.toString(), pattern).list(new LocalStorage());
  }
}
