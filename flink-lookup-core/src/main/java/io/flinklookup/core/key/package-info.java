/** Keys, and the rule by which two of them are the same. */
@NullMarked
package io.flinklookup.core.key;

import org.jspecify.annotations.NullMarked;
