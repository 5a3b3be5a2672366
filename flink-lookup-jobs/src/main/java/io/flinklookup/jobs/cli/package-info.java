/** The command line. */
@NullMarked
package io.flinklookup.jobs.cli;

import org.jspecify.annotations.NullMarked;
