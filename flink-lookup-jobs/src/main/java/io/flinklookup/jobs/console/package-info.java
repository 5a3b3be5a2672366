/** Serves the web console, whose pages are among the resources. */
@NullMarked
package io.flinklookup.jobs.console;

import org.jspecify.annotations.NullMarked;
