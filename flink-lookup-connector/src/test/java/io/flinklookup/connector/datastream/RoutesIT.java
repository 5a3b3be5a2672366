package io.flinklookup.connector.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flinklookup.connector.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lists, chains, several keys and bitmaps, in Java. */
final class RoutesIT {
  @TempDir Path folder;

  @Test
  void eachKeyFollowsTheRoute() throws Exception {
    WholeTables route =
        table("first", "1,one")
            .orElse(table("cards", "0,u0\n1,u1\n4,u4").then(table("users", "u0,Ada")));
    StreamExecutionEnvironment env = TestCluster.environment(1, Map.of());
    LookupJoin<String, FileRow, String> show =
        (event, result) ->
            result.each().stream()
                .map(
                    one ->
                        one.isHit()
                            ? one.row().getString("v")
                            : Path.of(one.table()).getFileName().toString())
                .toList()
                .toString();
    assertThat(
            Lookup.ofEach(env.fromData("1 0 4 9"), event -> List.of(event.split(" ", -1)))
                .in(route)
                .join(show, Types.STRING)
                .union(
                    Lookup.ofBits(env.fromData("0x13"), event -> event)
                        .in(route)
                        .join(show, Types.STRING))
                .executeAndCollect(2))
        .containsExactlyInAnyOrder("[one, Ada, users.csv, cards.csv]", "[Ada, one, users.csv]");
  }

  @Test
  void anUnfoldedRowGivesItsValuesInEachType() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("t.jsonl"),
            "{\"rows\":[{\"k\":\"a\",\"m\":1.50,\"b\":\"yes\",\"t\":\"2024-01-01\"}]}");

    assertThat(
            Lookup.of(TestCluster.environment(1, Map.of()).fromData("a"), key -> key)
                .in(
                    LookupTable.files(file.toString())
                        .unfold(".rows[]")
                        .key("k")
                        .take("m", "b", "t"))
                .join(
                    (key, found) ->
                        List.of(
                                found.row().getDecimal("m"),
                                found.row().getDouble("m"),
                                found.row().getBoolean("b"),
                                found.row().getInstant("t"))
                            .toString(),
                    Types.STRING)
                .executeAndCollect(1))
        .containsExactly("[1.50, 1.5, true, 2024-01-01T00:00:00Z]");
  }

  @Test
  void oneTableCannotReloadForAll() throws IOException {
    WholeTables route = table("a", "1,x").reloadOnRestore().orElse(table("b", "1,y"));

    assertThatThrownBy(
            () ->
                Lookup.of(TestCluster.environment(1, Map.of()).fromData("1"), key -> key)
                    .in(route)
                    .join((key, found) -> key, Types.STRING))
        .hasMessageContaining("on all tables");
  }

  private FileTable table(String name, String rows) throws IOException {
    return LookupTable.files(
            Files.writeString(folder.resolve(name + ".csv"), "k,v\n" + rows).toString())
        .key("k")
        .take("v");
  }
}
