/** Answers questions about tables and jobs in this process, with no cluster and no output. */
@NullMarked
package io.flinklookup.jobs.offline;

import org.jspecify.annotations.NullMarked;
