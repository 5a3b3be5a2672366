package io.flinklookup.core.read;

import static java.util.stream.Collectors.joining;

import com.ctc.wstx.api.WstxOutputProperties;
import com.ctc.wstx.stax.WstxOutputFactory;
import io.flinklookup.core.json.JsonValue;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;

/**
 * An element, whole.
 *
 * @param content its texts and elements, in order
 */
record XmlElement(
    QName name,
    Map<String, String> namespaces,
    Map<QName, String> attributes,
    List<Object> content) {
  private static final XMLOutputFactory WRITERS = new WstxOutputFactory();

  static {
    WRITERS.setProperty(XMLOutputFactory.IS_REPAIRING_NAMESPACES, true);
    WRITERS.setProperty(WstxOutputProperties.P_OUTPUT_VALIDATE_STRUCTURE, false);
  }

  /** Reads from the element's start to its end, calling the check as it goes. */
  static XmlElement read(XMLStreamReader xml, Runnable check) throws XMLStreamException {
    var element =
        new XmlElement(
            xml.getName(), new LinkedHashMap<>(), new LinkedHashMap<>(), new ArrayList<>());
    for (int i = 0; i < xml.getNamespaceCount(); i++) {
      element.namespaces.put(
          Objects.toString(xml.getNamespacePrefix(i), ""), xml.getNamespaceURI(i));
    }
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      element.attributes.put(xml.getAttributeName(i), xml.getAttributeValue(i));
    }
    while (xml.next() != XMLStreamConstants.END_ELEMENT) {
      check.run();
      if (xml.isStartElement()) {
        element.content.add(read(xml, check));
      } else if (xml.isCharacters()) {
        element.content.add(xml.getText());
      }
    }
    return element;
  }

  List<XmlElement> children() {
    return content.stream()
        .filter(XmlElement.class::isInstance)
        .map(XmlElement.class::cast)
        .toList();
  }

  /** Letter case does not count, as in Stroom. */
  boolean isCalled(String localName) {
    return name.getLocalPart().equalsIgnoreCase(localName);
  }

  String text() {
    return content.stream()
        .filter(String.class::isInstance)
        .map(String.class::cast)
        .collect(joining());
  }

  /**
   * Text if it has nothing else; or else an object, in which a name that repeats holds an array,
   * and text is {@code #text}.
   */
  JsonValue json() {
    if (attributes.isEmpty() && children().isEmpty()) {
      return JsonValue.string(text());
    }
    Map<String, List<JsonValue>> fields = new LinkedHashMap<>();
    attributes.forEach(
        (attribute, value) ->
            fields
                .computeIfAbsent(attribute.getLocalPart(), unused -> new ArrayList<>())
                .add(JsonValue.string(value)));
    children()
        .forEach(
            child ->
                fields
                    .computeIfAbsent(child.name.getLocalPart(), unused -> new ArrayList<>())
                    .add(child.json()));
    if (!text().isBlank()) {
      fields.put("#text", List.of(JsonValue.string(text())));
    }
    return JsonValue.literal(
        fields.entrySet().stream()
            .map(
                field ->
                    JsonValue.string(field.getKey())
                        + ":"
                        + (field.getValue().size() == 1
                            ? field.getValue().get(0)
                            : JsonValue.array(field.getValue())))
            .collect(joining(",", "{", "}")));
  }

  /** What stands between its tags, with the namespaces that were declared around it. */
  String innerXml() throws XMLStreamException {
    var text = new StringWriter();
    XMLStreamWriter xml = WRITERS.createXMLStreamWriter(text);
    writeContent(xml);
    xml.close();
    return text.toString().strip();
  }

  private void writeContent(XMLStreamWriter xml) throws XMLStreamException {
    for (Object part : content) {
      if (part instanceof XmlElement child) {
        child.write(xml);
      } else {
        xml.writeCharacters((String) part);
      }
    }
  }

  private void write(XMLStreamWriter xml) throws XMLStreamException {
    xml.writeStartElement(name.getPrefix(), name.getLocalPart(), name.getNamespaceURI());
    for (Map.Entry<String, String> namespace : namespaces.entrySet()) {
      xml.writeNamespace(namespace.getKey(), namespace.getValue());
    }
    for (Map.Entry<QName, String> attribute : attributes.entrySet()) {
      xml.writeAttribute(
          attribute.getKey().getPrefix(),
          attribute.getKey().getNamespaceURI(),
          attribute.getKey().getLocalPart(),
          attribute.getValue());
    }
    writeContent(xml);
    xml.writeEndElement();
  }
}
