/** Reads YAML with positions, and gathers all its mistakes. */
@NullMarked
package io.flinklookup.core.yaml;

import org.jspecify.annotations.NullMarked;
