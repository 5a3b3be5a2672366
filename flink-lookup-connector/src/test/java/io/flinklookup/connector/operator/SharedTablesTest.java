package io.flinklookup.connector.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flinklookup.connector.table.PinnedTable;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.apache.flink.util.InstantiationUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SharedTablesTest {
  @TempDir Path folder;

  @Test
  void allHoldersShareOneCopyUntilTheLastLetsGo() throws IOException {
    SharedTables.Lease client = Rates.load(folder);
    try (SharedTables.Lease slot =
        SharedTables.acquire(InstantiationUtil.cloneUnchecked(client.pinned()))) {
      assertThat(slot.table()).isSameAs(client.table());
    }
    client.close();
    try (SharedTables.Lease later = SharedTables.acquire(client.pinned())) {
      assertThat(later.table()).isNotSameAs(client.table());
    }
  }

  @Test
  void aChangeShowsEvenWithTheSameSizeAndTime() throws IOException {
    Path file = folder.resolve("rates.csv");
    PinnedTable pinned;
    try (SharedTables.Lease before = Rates.load(folder)) {
      pinned = before.pinned();
      FileTime modified = Files.getLastModifiedTime(file);
      Files.writeString(file, Files.readString(file).replace(",3.4\n", ",9.9\n"));
      Files.setLastModifiedTime(file, modified);
      try (SharedTables.Lease after = SharedTables.load(pinned.content())) {
        assertThat(
                after
                    .table()
                    .atOrBefore(Key.of("c3"), Times.of(Rates.day(4)))
                    .row()
                    .value(0)
                    .toString())
            .isEqualTo("\"9.9\"");
      }
    }
    assertThatThrownBy(() -> SharedTables.acquire(pinned))
        .hasMessageContaining("has changed since the job was submitted");
  }
}
