/** Turns SQL's values into keys and times, and tables' values into SQL's. */
@NullMarked
package io.flinklookup.connector.sql.value;

import org.jspecify.annotations.NullMarked;
