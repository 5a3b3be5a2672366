package io.flinklookup.connector.jdbc;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** A query's rows as JSON Lines, so that they go through the same rules as a file's. */
final class RowLines extends InputStream {
  private final ResultSet rows;
  private final List<SerializedString> names;
  private final List<DatabaseColumn> columns;
  private final ByteBuilder text = new ByteBuilder(1 << 12);
  private final JsonGenerator json = Json.FACTORY.createGenerator(text);
  private final AutoCloseable owner;
  private int sent;

  /** A fault of the database, which may pass. */
  static final class Interruption extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final SQLException fault;

    Interruption(SQLException fault) {
      this.fault = fault;
    }
  }

  /** Closing it closes the owner of the rows. Reading throws {@link Interruption}. */
  RowLines(ResultSet rows, Map<String, DatabaseColumn> columns, AutoCloseable owner)
      throws IOException {
    this.rows = rows;
    this.names = columns.keySet().stream().map(SerializedString::new).toList();
    this.columns = List.copyOf(columns.values());
    this.owner = owner;
  }

  @Override
  public int read() throws IOException {
    return fill(1) ? text.array()[sent++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] target, int from, int wanted) throws IOException {
    if (!fill(wanted)) {
      return wanted == 0 ? 0 : -1;
    }
    int length = Math.min(wanted, text.size() - sent);
    System.arraycopy(text.array(), sent, target, from, length);
    sent += length;
    return length;
  }

  @Override
  public void close() {
    org.apache.flink.util.IOUtils.closeQuietly(owner);
  }

  private boolean fill(int wanted) throws IOException {
    if (sent < text.size()) {
      return true;
    }
    text.clear();
    sent = 0;
    try {
      while (text.size() + json.getOutputBuffered() < wanted && !rows.isClosed()) {
        if (rows.next()) {
          writeRow();
        } else {
          rows.close();
        }
      }
    } catch (SQLException e) {
      throw new Interruption(e);
    }
    json.flush();
    return text.size() > 0;
  }

  private void writeRow() throws SQLException, IOException {
    json.writeStartObject();
    for (int i = 0; i < columns.size(); i++) {
      json.writeFieldName(names.get(i));
      columns.get(i).write(rows, i + 1, json);
    }
    json.writeEndObject();
    json.writeRaw('\n');
  }
}
