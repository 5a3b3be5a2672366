/** The lookup step for events of any type: what becomes of each event, and the counts. */
@NullMarked
package io.flinklookup.core.step;

import org.jspecify.annotations.NullMarked;
