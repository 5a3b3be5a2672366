package io.flinklookup.jobs.plan;

import io.flinklookup.connector.kafka.Topic;
import io.flinklookup.core.catalog.BoundTable;
import io.flinklookup.core.definition.Located;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.UnknownColumnsException;
import io.flinklookup.core.read.Format;
import io.flinklookup.core.read.GrowingFile;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.core.yaml.Place;
import io.flinklookup.jobs.definition.SourceDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Looks at sources, and turns what is not as the job file says into mistakes of the job file. */
record FileCheck(
    Storage storage,
    Mistakes mistakes,
    Start start,
    List<DataFile> listed,
    List<String> warnings,
    Set<String> silentBrokers) {
  /** The files, if each has a known format. Only watched ones may be none. */
  Optional<List<DataFile>> list(SourceDefinition.Files source, ReadOptions reading, Place place) {
    if (source.isLive() && start.resumed()) {
      return Optional.of(List.of());
    }
    try {
      List<DataFile> files =
          source.isLive() ? source.files().listWatched(storage) : source.files().list(storage);
      for (DataFile file : files) {
        // What else lies among watched files is reported when the job runs.
        if ((!source.isLive() || new GrowingFile(storage, file, reading).hasFormat())
            && reading.formatOf(file) != Format.CSV
            && reading.delimiter() != null) {
          throw new InputException(
              file.name(),
              "is not read as CSV, so `delimiter` has no effect; set `format: csv`, or remove it");
        }
      }
      listed.addAll(files);
      return Optional.of(files);
    } catch (InputException e) {
      refuse(place, e);
      return Optional.empty();
    }
  }

  /** The table's files, if its resource has that version. */
  Optional<BoundTable> bind(SourceDefinition.Resource source, TableEntry entry) {
    try {
      return Optional.of(source.bind(entry.table()));
    } catch (InputException e) {
      refuse(entry.place(), e);
      return Optional.empty();
    }
  }

  /** Whether the topic is there. Brokers that did not answer are not waited for twice. */
  boolean reach(Topic topic, Place place) {
    try {
      if (!silentBrokers.contains(topic.servers())) {
        topic.requireExists();
        return true;
      }
    } catch (InputException e) {
      refuse(place, e);
      if (e instanceof Topic.NoAnswer) {
        silentBrokers.add(topic.servers());
      }
    }
    return false;
  }

  /** Points at every place where the job names one of the unknown columns. */
  void blame(UnknownColumnsException error, List<Located<FieldPath>> named) {
    for (String column : error.unknown()) {
      named.stream()
          .filter(mention -> mention.value().toString().equals(column))
          .forEach(mention -> mistakes.add(mention.place(), error.describe(column)));
    }
  }

  void refuse(Place place, InputException why) {
    mistakes.add(place, String.valueOf(why.getMessage()));
  }

  void warn(TableEntry table, String warning) {
    warnings.add("table `" + table.table().name() + "`: " + warning);
  }
}
