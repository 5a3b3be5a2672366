package io.flinklookup.connector.serial;

import io.flinklookup.core.dedup.PackedKeys;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.SimpleTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** A shard of the keys that a dedup step has seen. */
public final class PackedKeysSerializer extends StatelessSerializer<PackedKeys> {
  private static final long serialVersionUID = 1L;

  @Override
  public void serialize(PackedKeys keys, DataOutputView out) throws IOException {
    keys.write(out);
  }

  @Override
  public PackedKeys deserialize(DataInputView in) throws IOException {
    return PackedKeys.read(in);
  }

  @Override
  public PackedKeys copy(PackedKeys from) {
    return from.copy();
  }

  @Override
  public PackedKeys createInstance() {
    return new PackedKeys();
  }

  @Override
  public TypeSerializerSnapshot<PackedKeys> snapshotConfiguration() {
    return new Version1();
  }

  /** Savepoints name this class, so its name is the format's version number. */
  public static final class Version1 extends SimpleTypeSerializerSnapshot<PackedKeys> {
    public Version1() {
      super(PackedKeysSerializer::new);
    }
  }
}
