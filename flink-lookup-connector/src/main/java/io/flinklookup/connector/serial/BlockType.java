package io.flinklookup.connector.serial;

import io.flinklookup.core.block.Block;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** The type of a stream of blocks. */
public final class BlockType extends TypeInformation<Block> {
  public static final BlockType INSTANCE = new BlockType();

  private static final long serialVersionUID = 1L;

  private BlockType() {}

  @Override
  public TypeSerializer<Block> createSerializer(SerializerConfig config) {
    return new BlockSerializer();
  }

  @Override
  public Class<Block> getTypeClass() {
    return Block.class;
  }

  @Override
  public boolean isBasicType() {
    return false;
  }

  @Override
  public boolean isTupleType() {
    return false;
  }

  @Override
  public boolean isKeyType() {
    return false;
  }

  @Override
  public int getArity() {
    return 1;
  }

  @Override
  public int getTotalFields() {
    return 1;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof BlockType;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BlockType;
  }

  @Override
  public int hashCode() {
    return BlockType.class.hashCode();
  }

  @Override
  public String toString() {
    return "Block";
  }
}
