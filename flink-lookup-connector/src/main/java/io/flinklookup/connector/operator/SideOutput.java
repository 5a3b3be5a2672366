package io.flinklookup.connector.operator;

import org.apache.flink.util.OutputTag;

/** Emits to side outputs, from a function or from an operator. */
public interface SideOutput {
  <X> void emit(OutputTag<X> tag, X value);
}
