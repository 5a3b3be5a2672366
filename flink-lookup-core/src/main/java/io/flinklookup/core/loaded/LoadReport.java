package io.flinklookup.core.loaded;

import io.flinklookup.core.json.FieldPath;
import java.util.List;

/**
 * What a load found.
 *
 * @param columns the columns that were kept, in the order of {@link Row#value}. One whose own name
 *     holds dots is a literal path.
 * @param rows the rows read, duplicates included
 * @param duplicates the rows set aside for another with the same key and time
 * @param earliest the first effective time; {@link io.flinklookup.core.time.Times#FOREVER} if there
 *     is none
 * @param newest the last effective time, {@link io.flinklookup.core.time.Times#FOREVER} aside;
 *     {@link io.flinklookup.core.time.Times#ALWAYS} if there is none
 * @param warnings what a user should know, though it stops nothing
 */
public record LoadReport(
    List<FieldPath> columns,
    long rows,
    long keys,
    long duplicates,
    long earliest,
    long newest,
    List<String> warnings) {}
