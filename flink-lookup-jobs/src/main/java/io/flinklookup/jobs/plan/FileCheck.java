package io.flinklookup.jobs.plan;

import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.UnknownColumnsException;
import io.flinklookup.core.read.Format;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.jobs.definition.Located;
import io.flinklookup.jobs.yaml.Mistakes;
import io.flinklookup.jobs.yaml.Place;
import java.util.List;
import java.util.Optional;

/** Looks at files, and turns what is not as the job file says into mistakes of the job file. */
record FileCheck(Storage storage, Mistakes mistakes, List<DataFile> listed) {
  /** The files, if there are any and each has a known format. */
  Optional<List<DataFile>> list(FileSet set, ReadOptions reading, Place place) {
    try {
      List<DataFile> files = set.list(storage);
      for (DataFile file : files) {
        if (reading.formatOf(file) != Format.CSV && reading.delimiter() != null) {
          throw new InputException(
              file.name(),
              "is not read as CSV, so `delimiter` has no effect; set `format: csv`, or remove it");
        }
      }
      listed.addAll(files);
      return Optional.of(files);
    } catch (InputException e) {
      mistakes.add(place, String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  /** Points at every place where the job names one of the unknown columns. */
  void blame(UnknownColumnsException error, List<Located<FieldPath>> named) {
    for (String column : error.unknown()) {
      named.stream()
          .filter(mention -> mention.value().toString().equals(column))
          .forEach(mention -> mistakes.add(mention.place(), error.describe(column)));
    }
  }
}
