package io.flinklookup.connector.operator;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.step.Rejection;
import io.flinklookup.core.write.Notices;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.util.OutputTag;

/** The streams that leave a job's steps beside its events. Each element is one JSON object. */
public final class SideOutputs {
  public static final OutputTag<byte[]> REJECTS =
      new OutputTag<>("rejects", PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO);
  public static final OutputTag<byte[]> AUDIT =
      new OutputTag<>("audit", PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO);

  private SideOutputs() {}

  public static void reject(Block alone, Rejection why, SideOutput out) {
    out.emit(REJECTS, Notices.rejected(alone, why).json().copy());
  }
}
