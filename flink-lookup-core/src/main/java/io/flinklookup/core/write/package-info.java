/** Writing events as JSON Lines or CSV, and the records of the rejects and the audit. */
@NullMarked
package io.flinklookup.core.write;

import org.jspecify.annotations.NullMarked;
