/** Events from Kafka, tables from Kafka, and results to Kafka. */
@NullMarked
package io.flinklookup.connector.kafka;

import org.jspecify.annotations.NullMarked;
