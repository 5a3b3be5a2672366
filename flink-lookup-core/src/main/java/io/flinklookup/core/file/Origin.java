package io.flinklookup.core.file;

/**
 * Where a reader began to count lines. One that starts in the middle of a file cannot know how many
 * lie before it, and nobody counts them unless a line is reported.
 *
 * @param offset the byte at which the reader's first line starts
 */
public record Origin(DataFile file, long offset) {}
