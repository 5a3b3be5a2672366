/** Reading settings from YAML, and gathering every mistake with its place. */
@NullMarked
package io.flinklookup.jobs.yaml;

import org.jspecify.annotations.NullMarked;
