package io.flinklookup.connector.serial;

import io.flinklookup.core.live.HeapPages;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.SimpleTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * A broadcast table's pages. They never change, so a checkpoint pauses only to copy their index.
 */
public final class PagesSerializer extends StatelessSerializer<HeapPages> {
  private static final long serialVersionUID = 1L;

  @Override
  public void serialize(HeapPages pages, DataOutputView out) throws IOException {
    pages.write(out);
  }

  @Override
  public HeapPages deserialize(DataInputView in) throws IOException {
    return HeapPages.read(in);
  }

  @Override
  public HeapPages copy(HeapPages from) {
    return from.copy();
  }

  @Override
  public HeapPages createInstance() {
    return new HeapPages();
  }

  @Override
  public TypeSerializerSnapshot<HeapPages> snapshotConfiguration() {
    return new Version1();
  }

  /** Savepoints name this class, so its name is the format's version number. */
  public static final class Version1 extends SimpleTypeSerializerSnapshot<HeapPages> {
    public Version1() {
      super(PagesSerializer::new);
    }
  }
}
