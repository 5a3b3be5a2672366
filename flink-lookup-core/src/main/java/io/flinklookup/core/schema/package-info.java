/** The declared types of columns, and the texts that stand for null. */
@NullMarked
package io.flinklookup.core.schema;

import org.jspecify.annotations.NullMarked;
