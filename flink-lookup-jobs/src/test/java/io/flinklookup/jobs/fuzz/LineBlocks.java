package io.flinklookup.jobs.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.read.BlockReader;
import io.flinklookup.core.read.CsvHeader;
import io.flinklookup.core.read.FilePart;
import io.flinklookup.core.read.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Any bytes give the same records however they are split, and those that Jackson's tree reader
 * finds.
 */
public final class LineBlocks {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
  private static final String UNREADABLE = "unreadable";

  private LineBlocks() {}

  public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
    for (String name : List.of("a.jsonl", "a.csv", "a.json")) {
      var storage = new OneFile(Slice.of(bytes));
      var file = new DataFile(name, name, bytes.length, 0, 0);
      Map<Long, Object> whole;
      try {
        whole = read(storage, List.of(FilePart.whole(file)));
      } catch (InputException refused) {
        assertThat(refused).hasMessageStartingWith(name);
        continue;
      }
      if (name.endsWith("jsonl")) {
        requireEveryObject(bytes, whole);
      }
      // No real part is shorter than a header.
      if (ReadOptions.DEFAULT.canSplit(storage, file)) {
        long header =
            name.endsWith("csv")
                ? CsvHeader.find(storage, file, ReadOptions.DEFAULT).rows().from()
                : 0;
        assertThat(read(storage, FilePart.split(file, header + 7))).isEqualTo(whole);
      }
    }
  }

  private static void requireEveryObject(byte[] bytes, Map<Long, Object> found) {
    for (MatchResult line :
        Pattern.compile("[^\r\n]+").matcher(new String(bytes, ISO_8859_1)).results().toList()) {
      var text = new Slice(bytes, line.start(), line.end());
      JsonNode tree = tree(text.toString());
      if (tree != null
          && tree.isObject()
          && Slice.of(text.toString()).equals(text)
          && !text.toString().contains("[".repeat(100))) {
        assertThat(found.get((long) line.start())).isEqualTo(tree);
      } else if (!text.toString().replace("\uFEFF", "").isBlank()) {
        assertThat(found).containsKey((long) line.start());
      }
    }
  }

  private static Map<Long, Object> read(Storage storage, List<FilePart> parts) {
    Map<Long, Object> found = new TreeMap<>();
    var block = new Block();
    for (FilePart part : parts) {
      try (var reader = new BlockReader(storage, part, ReadOptions.DEFAULT)) {
        while (reader.read(block)) {
          for (int i = 0; i < block.size(); i++) {
            JsonNode record = tree(block.json(i).toString());
            assertThat(record).as(block.json(i).toString()).isInstanceOf(ObjectNode.class);
            found.put(block.position(i).offset(), record);
          }
          block.unreadable().forEach(line -> found.put(line.position().offset(), UNREADABLE));
        }
      }
    }
    return found;
  }

  private static JsonNode tree(String json) {
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException e) {
      return null;
    }
  }

  private record OneFile(Slice bytes) implements Storage {
    @Override
    public Entry find(String path) {
      return new Entry(path, false, bytes.length(), 0, 0);
    }

    @Override
    public List<Entry> list(String folder) {
      return List.of();
    }

    @Override
    public InputStream open(String path, long offset) {
      return new ByteArrayInputStream(bytes.array(), (int) offset, bytes.length());
    }
  }
}
