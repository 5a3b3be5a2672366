package io.flinklookup.connector.datastream;

import io.flinklookup.connector.jdbc.Database;
import java.time.Instant;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.function.SerializableFunction;

/**
 * Reference data to look events up in. Tables are immutable: each setting returns a new one.
 *
 * <p>A key is text, a number, a boolean, an enum or a UUID, or a {@link List} of those. Keys
 * compare as text and numbers by value, so {@code 7}, {@code 7.0} and {@code "7"} are one key.
 *
 * @param <R> the type of its rows
 */
public abstract sealed class LookupTable<R> permits StreamTable, WholeTables {
  LookupTable() {}

  /**
   * A live table in which a row holds from its effective time, inclusive, until the key's next row.
   */
  public static <R> StreamTable<R> changes(
      DataStream<R> rows,
      SerializableFunction<R, ?> key,
      SerializableFunction<R, Instant> effective) {
    return StreamTable.of(rows, key, effective, null);
  }

  /**
   * A live table in which the rows of one effective time replace all earlier ones. A snapshot shows
   * all at once, at the element that ends it, and one that never ends never shows. The stream must
   * have parallelism 1, so that an end follows its rows.
   *
   * @param effective the snapshot's time, for its rows and for its end
   * @param isEnd true for the element that ends a snapshot, which is no row
   */
  public static <R> StreamTable<R> snapshots(
      DataStream<R> rows,
      SerializableFunction<R, ?> key,
      SerializableFunction<R, Instant> effective,
      SerializableFunction<R, Boolean> isEnd) {
    return StreamTable.of(rows, key, effective, isEnd);
  }

  /**
   * A table that is loaded from a file, a folder or a glob. It is static unless it is given
   * history.
   */
  public static FileTable files(String path) {
    return FileTable.of(path);
  }

  /** A table or a query in a database. Its key, columns and history are stated as for files. */
  public static FileTable jdbc(Database database) {
    return FileTable.of(database);
  }

  /** A table of the catalog in this folder, as {@code table create} made it. */
  public static StoredTable catalog(String folder, String name) {
    return new StoredTable(folder, name, List.of(), false);
  }

  abstract <T, O> SingleOutputStreamOperator<O> attach(
      LookupSettings<T> lookup, LookupJoin<T, R, O> join, TypeInformation<O> type);
}
