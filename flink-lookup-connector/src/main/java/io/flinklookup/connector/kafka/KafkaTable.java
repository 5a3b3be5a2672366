package io.flinklookup.connector.kafka;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.live.TableReader;
import io.flinklookup.core.table.TableDefinition;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * A table of changes in a topic.
 *
 * @param columns the only ones whose values are kept
 * @param delay how long after its effective time a record may still reach the topic
 */
public record KafkaTable(
    Topic topic, TableDefinition table, List<FieldPath> columns, Duration delay)
    implements TableReader.Factory {
  @Override
  public TableReader open(byte @Nullable [] position) throws IOException {
    return new KafkaTableReader(this, position);
  }

  /**
   * Reads the topic's first records, and returns what they say about the table's columns.
   *
   * @throws io.flinklookup.core.problem.UnknownColumnsException if there are records, and one of
   *     the columns is in none
   */
  public List<FieldPath> sampleColumns() {
    try (var reader = new KafkaTableReader(this, null)) {
      return reader.sampleColumns();
    } catch (IOException | KafkaException e) {
      throw topic.failure(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw topic.failure(e);
    }
  }
}
