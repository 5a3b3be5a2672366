package io.flinklookup.core.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.block.BlockFiller;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Origin;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.Wording;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The entries of one map in a reference-data:2 file. Any fault is a fault of the file. */
final class StroomDecoder implements Decoder {
  /** Arrays can double the depth in JSON. */
  private static final int DEEPEST = Json.MAX_DEPTH / 2 - 2;

  private static final XMLInputFactory READERS = new WstxInputFactory();

  static {
    READERS.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    READERS.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    READERS.setProperty(XMLInputFactory.IS_COALESCING, true);
    READERS.setProperty(WstxInputProperties.P_LAZY_PARSING, false);
    READERS.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, DEEPEST);
    READERS.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, BlockReader.MAX_RECORD_BYTES);
  }

  private final Origin origin;
  private final StroomMap map;
  private final XMLStreamReader xml;
  private final Set<String> maps = new HashSet<>();

  /** Pass {@code transcoded} if the text has been made UTF-8, whatever it declares. */
  StroomDecoder(InputStream in, DataFile file, @Nullable StroomMap map, boolean transcoded) {
    this.origin = new Origin(file, 0);
    if (map == null) {
      throw new InputException(file.name(), "`format: stroom-xml` is for tables, with `map`");
    }
    this.map = map;
    try {
      xml =
          transcoded
              ? READERS.createXMLStreamReader(in, UTF_8.name())
              : READERS.createXMLStreamReader(in);
      while (xml.next() != XMLStreamConstants.START_ELEMENT) {
        if (xml.getEventType() == XMLStreamConstants.DTD) {
          throw new XMLStreamException(
              "it has a DOCTYPE, which is never read; remove it", xml.getLocation());
        }
      }
      if (!xml.getLocalName().equalsIgnoreCase("referenceData")) {
        throw new XMLStreamException(
            "it starts with <" + xml.getLocalName() + ">, and not <referenceData>",
            xml.getLocation());
      }
    } catch (XMLStreamException e) {
      throw fault(e);
    }
  }

  @Override
  public boolean decode(Block block) {
    var filler = new BlockFiller(block);
    try {
      if (!xml.hasNext()) {
        return false;
      }
      while (!block.isFull() && xml.hasNext()) {
        if (xml.next() == XMLStreamConstants.START_ELEMENT) {
          decodeReference(filler);
        }
      }
    } catch (XMLStreamException e) {
      throw fault(e);
    }
    filler.finish();
    return true;
  }

  @Override
  public Set<String> maps() {
    return maps;
  }

  @Override
  public FilePart rest() {
    throw new UnsupportedOperationException("a table's file is read whole");
  }

  private void decodeReference(BlockFiller filler) throws XMLStreamException {
    int start = xml.getLocation().getCharacterOffset();
    var position =
        new Position(origin, Integer.toUnsignedLong(start), xml.getLocation().getLineNumber());
    try {
      XmlElement reference =
          XmlElement.read(
              xml,
              () -> {
                if (xml.getLocation().getCharacterOffset() - start > BlockReader.MAX_RECORD_BYTES) {
                  throw new BadValueException(BlockReader.TOO_LONG);
                }
              });
      String name = one(reference, "map").text().strip();
      maps.add(name);
      if (name.equals(map.name())) {
        filler.add(record(reference).json(), position);
      }
    } catch (BadValueException e) {
      throw new InputException(position.inWholeFile(), e.reason());
    }
  }

  private JsonValue record(XmlElement reference) throws XMLStreamException {
    XmlElement element = one(reference, StroomMap.VALUE);
    JsonValue value =
        element.children().isEmpty()
            ? JsonValue.string(element.text())
            : map.fragments() == StroomMap.Fragments.JSON
                ? element.json()
                : JsonValue.string(element.innerXml());
    boolean ranged = reference.children().stream().anyMatch(child -> child.isCalled("range"));
    if (ranged && reference.children().stream().anyMatch(child -> child.isCalled(StroomMap.KEY))) {
      throw new BadValueException("a <reference> has a <key> or a <range>, and this has both");
    }
    return Json.write(
        json -> {
          json.writeStartObject();
          json.writeStringField(
              StroomMap.KEY, ranged ? null : keyOf(one(reference, StroomMap.KEY).text()));
          for (String bound : ranged ? List.of(StroomMap.FROM, StroomMap.TO) : List.<String>of()) {
            json.writeStringField(bound, one(one(reference, "range"), bound).text().strip());
          }
          json.writeFieldName(StroomMap.VALUE);
          value.writeTo(json);
          json.writeEndObject();
        });
  }

  /** Spaces count, but not the line breaks and indents of a file that was pretty-printed. */
  private static String keyOf(String text) {
    return text.contains("\n") ? text.strip() : text;
  }

  private static XmlElement one(XmlElement parent, String name) {
    List<XmlElement> found =
        parent.children().stream().filter(child -> child.isCalled(name)).toList();
    if (found.size() != 1) {
      throw new BadValueException(
          "<%s> needs one <%s>, and has %d"
              .formatted(parent.name().getLocalPart(), name, found.size()));
    }
    return found.get(0);
  }

  private InputException fault(XMLStreamException error) {
    String cause =
        String.valueOf(error.getMessage())
            .replaceFirst("(?s)^ParseError.*Message: ", "")
            .lines()
            .findFirst()
            .orElse("");
    return new InputException(
        origin.file().name()
            + (error.getLocation() == null ? "" : ":" + error.getLocation().getLineNumber()),
        "not a reference-data:2 file: " + Wording.printable(cause));
  }
}
