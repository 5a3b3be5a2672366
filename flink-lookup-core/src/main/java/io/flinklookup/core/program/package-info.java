/** Compiles and runs jq programs, within limits. */
@NullMarked
package io.flinklookup.core.program;

import org.jspecify.annotations.NullMarked;
