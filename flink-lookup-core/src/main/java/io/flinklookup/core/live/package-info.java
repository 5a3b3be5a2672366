/** Tables whose rows arrive while a job runs, over any store of pages. */
@NullMarked
package io.flinklookup.core.live;

import org.jspecify.annotations.NullMarked;
