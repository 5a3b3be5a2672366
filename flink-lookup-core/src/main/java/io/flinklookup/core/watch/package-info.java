/** Follows files that come, grow and change while a job runs. */
@NullMarked
package io.flinklookup.core.watch;

import org.jspecify.annotations.NullMarked;
