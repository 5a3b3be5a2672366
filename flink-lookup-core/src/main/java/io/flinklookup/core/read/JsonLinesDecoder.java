package io.flinklookup.core.read;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.JsonScanner;
import io.flinklookup.core.problem.BadValueException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One JSON object a line. */
final class JsonLinesDecoder implements Decoder {
  private final Lines lines;

  private final boolean objectsOnly;

  JsonLinesDecoder(Lines lines, boolean objectsOnly) {
    this.objectsOnly = objectsOnly;
    this.lines = lines;
  }

  @Override
  public boolean decode(Block block) throws IOException {
    if (!lines.load()) {
      return false;
    }
    decodeWindow(block);
    lines.consume(lines.count());
    return true;
  }

  private void decodeWindow(Block block) {
    // The window starts its buffer and the block is empty, so offsets are the same in both.
    ByteBuilder text = block.tape().text();
    text.write(lines.range(0, lines.count()));
    try (var scanner = new JsonScanner(block.tape(), text.size())) {
      for (int line = 0; line < lines.count(); line++) {
        String fault = lines.fault(line);
        if (fault == null) {
          fault = decodeLine(line, scanner, block);
        }
        if (fault != null) {
          scanner.close();
          block.unreadable().add(lines.unreadable(line, line + 1, fault));
        }
      }
    }
  }

  private @Nullable String decodeLine(int line, JsonScanner scanner, Block block) {
    Slice json = lines.range(line, line + 1);
    int mark = FileText.byteOrderMark(json);
    if (mark > 0) {
      scanner.close();
    }
    json = json.part(mark, json.length()).strip();
    if (json.length() == 0) {
      return null;
    }
    if (objectsOnly && json.at(0) != '{') {
      return json.at(0) == '['
          ? "not a JSON object; if the file is one array, set `format: json`"
          : "not a JSON object";
    }
    try {
      block.add(scanner.scanRecord(json.from(), json.to()), lines.position(line));
      return null;
    } catch (BadValueException e) {
      return e.reason();
    }
  }

  @Override
  public FilePart rest() {
    return lines.rest();
  }
}
