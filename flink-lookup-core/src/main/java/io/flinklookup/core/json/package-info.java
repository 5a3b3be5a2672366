/**
 * JSON that is read and edited in place: no tree is built, and untouched text is copied as it is.
 */
@NullMarked
package io.flinklookup.core.json;

import org.jspecify.annotations.NullMarked;
