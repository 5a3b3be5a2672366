package io.flinklookup.core.table;

/**
 * One state of one key.
 *
 * @param effective when it starts, inclusive; {@link io.flinklookup.core.time.Times#ALWAYS} in a
 *     static table
 * @param until its own end, exclusive; {@link io.flinklookup.core.time.Times#FOREVER} if it has
 *     none
 * @param deleted whether it ends the key, and with it every earlier version
 * @param outlasting where to look once this version has ended: no version between that time and
 *     this one lasts longer than this one does. {@code effective - 1} is always right; {@link
 *     io.flinklookup.core.time.Times#NONE} says that no earlier version lasts longer.
 */
public record Version<R>(long effective, long until, boolean deleted, long outlasting, R row) {
  public <S> Version<S> with(S otherRow) {
    return new Version<>(effective, until, deleted, outlasting, otherRow);
  }

  /** Whether both are deletions or both are not, and they have the same end. */
  public boolean endsAs(Version<?> other) {
    return deleted == other.deleted && until == other.until;
  }
}
