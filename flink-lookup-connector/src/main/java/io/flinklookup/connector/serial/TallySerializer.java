package io.flinklookup.connector.serial;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.step.Tally;
import java.io.IOException;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/** Counts are stored by name, so that more can be added. */
public final class TallySerializer implements SimpleVersionedSerializer<Tally> {
  @Override
  public int getVersion() {
    return 1;
  }

  @Override
  public byte[] serialize(Tally tally) throws IOException {
    var out = new DataOutputSerializer(256);
    out.writeInt(Count.values().length);
    for (Count count : Count.values()) {
      out.writeUTF(count.name());
      out.writeLong(tally.get(count));
    }
    out.writeInt(Outcome.values().length);
    for (Outcome outcome : Outcome.values()) {
      out.writeUTF(outcome.name());
      out.writeLong(tally.get(outcome));
      out.writeInt(tally.examples(outcome).size());
      for (Key key : tally.examples(outcome)) {
        Stored.writeBytes(key.bytes(), out);
      }
    }
    return out.getCopyOfBuffer();
  }

  @Override
  public Tally deserialize(int version, byte[] bytes) throws IOException {
    Stored.requireVersion(version, getVersion(), "counts");
    var in = new DataInputDeserializer(bytes);
    var tally = new Tally();
    for (int left = in.readInt(); left > 0; left--) {
      tally.add(Count.valueOf(in.readUTF()), in.readLong());
    }
    for (int left = in.readInt(); left > 0; left--) {
      Outcome outcome = Outcome.valueOf(in.readUTF());
      tally.add(outcome, in.readLong());
      for (int examples = in.readInt(); examples > 0; examples--) {
        tally.addExample(outcome, Key.fromBytes(Slice.of(Stored.readBytes(in))));
      }
    }
    return tally;
  }
}
