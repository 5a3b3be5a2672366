/** Loaded tables, held once in each process and the same in all of them. */
@NullMarked
package io.flinklookup.connector.table;

import org.jspecify.annotations.NullMarked;
