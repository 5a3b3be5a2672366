package io.flinklookup.connector.kafka;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Origin;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.live.SourcedRows;
import io.flinklookup.core.live.TableMessage;
import io.flinklookup.core.live.TableReader;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.SparseLog;
import io.flinklookup.core.row.RowDecoder;
import io.flinklookup.core.time.Times;
import java.io.DataInput;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a topic from its start. It notes the time, asks where the partitions end, and once it has
 * read that far, says that the table is complete through that time less the delay.
 */
final class KafkaTableReader implements TableReader {
  private static final int VERSION = 1;
  private static final Duration POLL = Duration.ofMillis(100);

  /** Where the partitions ended, at some time after {@code asked}. */
  private record Observation(long asked, Map<TopicPartition, Long> ends) {}

  private final KafkaTable table;

  /** By partition, the consumer's position, which also moves past the markers of transactions. */
  private final Map<Integer, Long> next = new TreeMap<>();

  private final RowDecoder rows;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final TopicOffsets offsets;
  private final SparseLog log = new SparseLog();
  private @Nullable Observation awaited;

  KafkaTableReader(KafkaTable table, byte @Nullable [] position) throws IOException {
    this.table = table;
    this.rows = new RowDecoder(table.table(), table.columns());
    if (position != null) {
      DataInput in = Stored.read(VERSION, "offsets", position);
      for (int left = in.readInt(); left > 0; left--) {
        next.put(in.readInt(), in.readLong());
      }
    }
    this.consumer = table.topic().groupless();
    this.offsets = new TopicOffsets(table.topic());
  }

  @Override
  public void poll(Output out) throws IOException, InterruptedException {
    try {
      Observation observation = awaited == null ? observe() : awaited;
      awaited = observation;
      for (ConsumerRecord<byte[], byte[]> record :
          consumer.poll(hasReached(observation) ? Duration.ZERO : POLL)) {
        for (TableMessage message : decode(record)) {
          out.send(message);
        }
      }
      consumer
          .assignment()
          .forEach(
              partition ->
                  next.put(partition.partition(), consumer.position(partition, Topic.PATIENCE)));
      boolean reached = hasReached(observation);
      if (reached) {
        out.send(
            new TableMessage.Complete(
                Times.plus(Times.ofMillis(observation.asked()) - 1, -table.delay().toNanos())));
        awaited = null;
      }
      out.commit(position());
      if (reached) {
        Thread.sleep(
            Math.max(0, observation.asked() + POLL.toMillis() - System.currentTimeMillis()));
      }
    } catch (OffsetOutOfRangeException e) {
      throw new InputException(
          table.topic().toString(),
          "no longer holds the records from "
              + e.offsetOutOfRangePartitions()
              + ", so the table would lack them; start the job afresh");
    } catch (IOException | RetriableException e) {
      log.warn(
          () -> table.topic().failure(e).getMessage() + "; events wait, and it is tried again");
      Thread.sleep(POLL.toMillis());
    }
  }

  List<FieldPath> sampleColumns() throws IOException, InterruptedException {
    Observation observation = observe();
    ConsumerRecords<byte[], byte[]> records = ConsumerRecords.empty();
    while (records.isEmpty()
        && !hasReached(observation)
        && System.currentTimeMillis() - observation.asked() < Topic.PATIENCE.toMillis()) {
      records = consumer.poll(POLL);
    }
    records.forEach(this::decode);
    if (!records.isEmpty()) {
      rows.requireColumns();
    }
    return rows.columnsAsFound();
  }

  private Observation observe() throws IOException, InterruptedException {
    var observation = new Observation(System.currentTimeMillis(), offsets.ends());
    Set<TopicPartition> added = new HashSet<>(observation.ends().keySet());
    added.removeAll(consumer.assignment());
    if (!added.isEmpty()) {
      consumer.assign(observation.ends().keySet());
    }
    for (TopicPartition partition : added) {
      Long offset = next.get(partition.partition());
      if (offset == null) {
        consumer.seekToBeginning(List.of(partition));
      } else {
        consumer.seek(partition, offset);
      }
    }
    observation
        .ends()
        .forEach(
            (partition, end) -> {
              if (end < next.getOrDefault(partition.partition(), 0L)) {
                throw new OffsetOutOfRangeException(Map.of(partition, end));
              }
            });
    return observation;
  }

  private boolean hasReached(Observation observation) {
    return Topic.hasReached(consumer, observation.ends());
  }

  private List<TableMessage> decode(ConsumerRecord<byte[], byte[]> record) {
    var origin = new Origin(DataFile.partition(record.topic(), record.partition()), 0);
    var position = new Position(origin, record.offset(), record.offset(), record.timestamp());
    Slice value = record.value() == null ? null : Slice.of(record.value());
    List<TableMessage> messages = new ArrayList<>(1);
    try {
      rows.read(
          record.key() == null ? null : Slice.of(record.key()),
          value,
          position,
          (key, version, place) -> messages.add(SourcedRows.put(key, version, place, 0)));
    } catch (BadValueException e) {
      messages.add(
          new TableMessage.Fault(
              position.inWholeFile(),
              position.inWholeFile() + ": " + e.reason(),
              value == null ? Slice.of("") : value));
    }
    return messages;
  }

  private byte[] position() throws IOException {
    return Stored.write(
        VERSION,
        out -> {
          out.writeInt(next.size());
          for (Map.Entry<Integer, Long> partition : next.entrySet()) {
            out.writeInt(partition.getKey());
            out.writeLong(partition.getValue());
          }
        });
  }

  @Override
  public void close() {
    // A client that is closed by an interrupted thread throws, and leaves its own threads behind.
    Thread.interrupted();
    offsets.close();
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
