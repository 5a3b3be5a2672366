package io.flinklookup.core.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;

/**
 * Jackson's parser for a range of an array, which tells where a token starts without allocating.
 */
final class OffsetParser extends UTF8StreamJsonParser {
  private static final Factory FACTORY = new Factory();

  private OffsetParser(
      IOContext context,
      int features,
      ByteQuadsCanonicalizer names,
      byte[] text,
      int from,
      int to) {
    // Claiming that the bytes before the range were processed makes all offsets indexes of the
    // array.
    super(context, features, null, null, names, text, from, to, from, false);
  }

  static OffsetParser of(byte[] text, int from, int to) {
    return FACTORY.open(text, from, to);
  }

  int tokenStart() {
    return _currToken == JsonToken.FIELD_NAME ? _nameStartOffset - 1 : (int) _tokenInputTotal - 1;
  }

  /** The index after the last byte that was read. */
  int position() {
    return _inputPtr;
  }

  private static final class Factory extends JsonFactory {
    private static final long serialVersionUID = 1L;

    Factory() {
      super(Json.FACTORY, null);
    }

    OffsetParser open(byte[] text, int from, int to) {
      return new OffsetParser(
          _createContext(ContentReference.unknown(), true),
          _parserFeatures,
          _byteSymbolCanonicalizer.makeChild(_factoryFeatures),
          text,
          from,
          to);
    }
  }
}
