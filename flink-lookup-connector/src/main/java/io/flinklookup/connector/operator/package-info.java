/** The functions that run a job's steps, each with counts that survive a failure. */
@NullMarked
package io.flinklookup.connector.operator;

import org.jspecify.annotations.NullMarked;
