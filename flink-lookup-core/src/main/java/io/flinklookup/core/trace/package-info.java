/** Says why a lookup ended as it did, and what would mend a miss. */
@NullMarked
package io.flinklookup.core.trace;

import org.jspecify.annotations.NullMarked;
