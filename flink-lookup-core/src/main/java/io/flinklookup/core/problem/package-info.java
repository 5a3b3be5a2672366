/** What can be wrong with users' data, and how messages word it. */
@NullMarked
package io.flinklookup.core.problem;

import org.jspecify.annotations.NullMarked;
