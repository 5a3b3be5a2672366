package io.flinklookup.core.read;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.block.BlockFiller;
import io.flinklookup.core.block.Unreadable;
import io.flinklookup.core.file.DataFile;
import java.io.IOException;
import java.io.InputStream;

/** The objects of a JSON file, in any layout. Each is put on one line. */
final class JsonArrayDecoder implements Decoder {

  private final DataFile file;
  private final JsonElements elements;
  private final Utf8Check utf8 = new Utf8Check();
  private final long to;
  private final boolean objectsOnly;
  private long next;

  /** The stream stands at the start of the file, wherever the part starts. */
  JsonArrayDecoder(InputStream in, FilePart part, boolean objectsOnly) throws IOException {
    this.objectsOnly = objectsOnly;
    file = part.file();
    elements = new JsonElements(in, file);
    to = part.to();
    next = part.from();
  }

  @Override
  public boolean decode(Block block) throws IOException {
    var filler = new BlockFiller(block);
    long start = next;
    while (next - start < Block.FULL_BYTES) {
      JsonElements.Element element = elements.next();
      if (element == null || element.position().offset() >= to) {
        break;
      }
      if (element.position().offset() < start) {
        continue;
      }
      next = element.position().offset() + element.text().length();
      String fault =
          !objectsOnly || element.text().at(0) == '{'
              ? utf8.fault(element.text())
              : "not a JSON object";
      if (fault == null) {
        filler.add(element.text(), element.position());
      } else {
        block.unreadable().add(new Unreadable(element.position(), fault, element.text()));
      }
    }
    filler.finish();
    return next > start;
  }

  @Override
  public FilePart rest() {
    return new FilePart(file, next, to, 0, 0);
  }
}
