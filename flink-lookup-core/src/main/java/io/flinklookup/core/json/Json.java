package io.flinklookup.core.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.problem.Wording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;

/** The one configuration of Jackson. */
public final class Json {
  /** The deepest nesting of objects and arrays that is read. */
  public static final int MAX_DEPTH = 256;

  public static final String TOO_DEEP = "nested deeper than the limit of " + MAX_DEPTH + " levels";

  // The limit on a line bounds names, strings and numbers; JsonScanner enforces the depth.
  public static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .rootValueSeparator((String) null)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxNestingDepth(Integer.MAX_VALUE)
                  .build())
          .build();

  private static final Pattern PARSER_DETAIL =
      Pattern.compile(
          " \\((for \\w+ starting at|start marker at|not recognized).*|: enable `.*",
          Pattern.DOTALL);

  private Json() {}

  /** Something that writes one JSON value. */
  public interface Content {
    void writeTo(JsonGenerator json) throws IOException;
  }

  public static JsonValue write(Content content) {
    var text = new ByteBuilder(256);
    try (JsonGenerator json = FACTORY.createGenerator(text)) {
      content.writeTo(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new JsonValue(text.slice());
  }

  /** An object of these fields, laid out for people. */
  public static String prettyObject(Content fields) {
    return write(
            json -> {
              json.useDefaultPrettyPrinter().writeStartObject();
              fields.writeTo(json);
              json.writeEndObject();
            })
        .toString();
  }

  public static void writeTexts(String name, List<String> texts, JsonGenerator json)
      throws IOException {
    json.writeFieldName(name);
    json.writeArray(texts.toArray(String[]::new), 0, texts.size());
  }

  /** Jackson's complaint, without the parts that speak to programmers. */
  public static String describe(IOException error) {
    String message =
        error instanceof JsonProcessingException json
            ? json.getOriginalMessage()
            : error.toString();
    return "not valid JSON: " + Wording.printable(PARSER_DETAIL.matcher(message).replaceFirst(""));
  }
}
