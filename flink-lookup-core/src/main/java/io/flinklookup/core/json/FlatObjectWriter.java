package io.flinklookup.core.json;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.Closeable;
import java.io.IOException;

/** Puts objects of text fields on a tape, indexing them as they are written. */
public final class FlatObjectWriter implements Closeable {
  private final JsonTape tape;
  private final JsonGenerator json;
  private int object = JsonTape.NONE;
  private int previous = JsonTape.NONE;

  /** The tape's text is complete, and may be read, only once this is closed. */
  public FlatObjectWriter(JsonTape tape) throws IOException {
    this.tape = tape;
    this.json = Json.FACTORY.createGenerator(tape.text());
  }

  /** Starts an object. One that is started and never ended leaves only unused text. */
  public void start() throws IOException {
    object = tape.root(position());
    tape.open(object);
    previous = JsonTape.NONE;
    json.writeRaw('{');
  }

  /** Adds a field under a name not used before. Empty text is null. */
  public void field(JsonName name, char[] text, int from, int length) throws IOException {
    int previousEnd = position();
    if (previous != JsonTape.NONE) {
      json.writeRaw(',');
    }
    int nameStart = position();
    json.writeRaw(name.encoded());
    previous =
        tape.append(object, tape.names().idOf(name.text()), previousEnd, nameStart, position());
    if (length == 0) {
      json.writeNull();
    } else {
      json.writeString(text, from, length);
    }
    tape.close(previous, position());
  }

  /** Ends the object, and returns its node. */
  public int end() throws IOException {
    json.writeRaw('}');
    tape.close(object, position());
    return object;
  }

  private int position() {
    return tape.text().size() + json.getOutputBuffered();
  }

  @Override
  public void close() throws IOException {
    json.close();
  }
}
