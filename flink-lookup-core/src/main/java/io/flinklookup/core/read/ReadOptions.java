package io.flinklookup.core.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Storage;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How files are read.
 *
 * @param format null to go by each file's extension
 * @param delimiter null to go by the header
 * @param named the columns that the job names, by which a CSV file's header is known
 * @param described whether the source has checked the columns, so that no row need show them
 * @param objectsOnly false if any JSON value is a record
 */
public record ReadOptions(
    @Nullable Format format,
    String encoding,
    @Nullable Character delimiter,
    List<String> named,
    boolean objectsOnly,
    @Nullable StroomMap map,
    boolean described)
    implements Serializable {
  /** For rows that come as JSON Lines from a source that has vouched for their columns. */
  public static final ReadOptions DESCRIBED =
      new ReadOptions(Format.JSONL, UTF_8.name(), null, List.of(), true, null, true);

  public static final ReadOptions DEFAULT = new ReadOptions(null, UTF_8.name(), null, List.of());

  public ReadOptions {
    named = named.stream().distinct().toList();
  }

  public ReadOptions(
      @Nullable Format format, String encoding, @Nullable Character delimiter, List<String> named) {
    this(format, encoding, delimiter, named, true, null, false);
  }

  public ReadOptions ofMap(StroomMap chosen) {
    return new ReadOptions(
        Format.STROOM_XML, encoding, delimiter, named, objectsOnly, chosen, described);
  }

  public ReadOptions naming(List<String> columns) {
    return new ReadOptions(format, encoding, delimiter, columns, objectsOnly, map, described);
  }

  /** For records that a program turns into rows, so that nothing is known of their form. */
  public ReadOptions ofAnyForm() {
    return new ReadOptions(format, encoding, delimiter, List.of(), false, map, described);
  }

  public Format formatOf(DataFile file) {
    return format == null ? Format.of(file) : format;
  }

  /**
   * Whether reading can start at any line of the file. To tell that of CSV takes reading it all.
   */
  public boolean canSplit(Storage storage, DataFile file) {
    return isStoredAsRead(file)
        && switch (formatOf(file)) {
          case JSONL -> true;
          case JSON, STROOM_XML -> false;
          case CSV -> CsvLineBreaks.allEndRows(storage, CsvHeader.find(storage, file, this));
        };
  }

  boolean isStoredAsRead(DataFile file) {
    return !file.isGzip() && isUtf8();
  }

  boolean isUtf8() {
    return Charset.forName(encoding).equals(UTF_8);
  }
}
