package io.flinklookup.core.catalog;

import io.flinklookup.core.definition.ResourceName;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Sha256;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.UnknownNameException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/** The resources of a catalog: each a series of versions, numbered from 1. */
public record Resources(Catalog catalog) {
  private static final String MANIFEST = ".json";

  /** Those that have a whole version. */
  public List<String> names() {
    return catalog.names("resources").stream().filter(name -> !numbers(name).isEmpty()).toList();
  }

  /** The numbers of the whole versions; none if there is no such resource. */
  public NavigableSet<Integer> numbers(String name) {
    return Catalog.isName(name) ? catalog.numbers(versions(name), MANIFEST) : new TreeSet<>();
  }

  /** The number that {@link ResourceName#LATEST} stands for, or the given one, which must exist. */
  public int resolve(String name, int version) {
    NavigableSet<Integer> numbers = numbers(name);
    if (numbers.isEmpty()) {
      List<String> names = names();
      throw new UnknownNameException(
          "the catalog has no resource "
              + Wording.quote(name)
              + (names.isEmpty()
                  ? "; `resource upload` stores one"
                  : Wording.suggest(name, names)));
    }
    if (version != ResourceName.LATEST && !numbers.contains(version)) {
      throw new UnknownNameException(
          "resource `%s` has no version %d; its latest is %d"
              .formatted(name, version, numbers.last()));
    }
    return version == ResourceName.LATEST ? numbers.last() : version;
  }

  /** Empty if the version is not there. */
  public Optional<ResourceVersion> find(String name, int number) {
    Catalog.requireName(name);
    return catalog.read(
        versions(name) + "/" + number + MANIFEST, json -> ResourceVersion.read(name, number, json));
  }

  /** Every version, oldest first. Throws if there is no such resource. */
  public List<ResourceVersion> all(String name) {
    return through(name, resolve(name, ResourceName.LATEST));
  }

  List<ResourceVersion> through(String name, int last) {
    return numbers(name).headSet(last, true).stream()
        .flatMap(number -> find(name, number).stream())
        .toList();
  }

  /** Stores the next version. Pass {@link Times#NONE} for one that takes effect as it is stored. */
  public ResourceVersion upload(String name, Upload upload, long effective) {
    Catalog.requireName(name);
    catalog.sweep();
    List<ResourceVersion.File> files =
        upload.files().stream().map(file -> store(name, upload.storage(), file)).toList();
    while (true) {
      int number = 1 + Math.max(last(numbers(name)), last(catalog.numbers(issued(name), "")));
      long now = Times.ofMillis(System.currentTimeMillis());
      var version =
          new ResourceVersion(
              name,
              number,
              effective == Times.NONE ? now : effective,
              effective != Times.NONE,
              now,
              files);
      if (catalog.publish(versions(name) + "/" + number + MANIFEST, version::writeFields)) {
        // So that the number stays taken if somebody deletes the version.
        catalog.publish(issued(name) + "/" + number, json -> {});
        return version;
      }
    }
  }

  /** Where the file is kept, under the name that messages give it: {@code rates@3/rates.csv}. */
  public DataFile locate(ResourceVersion version, ResourceVersion.File file) {
    return new DataFile(
        catalog.path(content(version.resource(), file.sha256())),
        version + "/" + file.path(),
        file.size(),
        0,
        0);
  }

  /** Reads the file through, and throws unless it is as it was uploaded. */
  public void verify(ResourceVersion version, ResourceVersion.File file) {
    DataFile stored = locate(version, file);
    if (catalog.size(content(version.resource(), file.sha256())).isEmpty()) {
      throw new InputException(
          stored.name(), "is gone from the catalog; it was kept as " + stored.path());
    }
    try (InputStream in = catalog.storage().open(stored.path(), 0)) {
      if (!Sha256.copy(in, OutputStream.nullOutputStream()).equals(file.sha256())) {
        throw new InputException(
            stored.name(),
            "its checksum differs from that of the upload, so "
                + stored.path()
                + " was changed or damaged; put the original back there");
      }
    } catch (IOException e) {
      throw InputException.at(stored.path(), e);
    }
  }

  private ResourceVersion.File store(String name, Storage source, DataFile file) {
    try (InputStream in = source.open(file.path(), 0)) {
      String sha256 =
          catalog
              .store(
                  out -> {
                    String sum = Sha256.copy(in, out);
                    if (!file.isUnchanged(source)) {
                      throw new InputException(
                          file.path(), "changed while it was uploaded; no version was stored");
                    }
                    return sum;
                  },
                  sum -> content(name, sum))
              .value();
      return new ResourceVersion.File(file.name(), file.size(), sha256);
    } catch (IOException e) {
      throw InputException.at(file.path(), e);
    }
  }

  private static int last(NavigableSet<Integer> numbers) {
    return numbers.isEmpty() ? 0 : numbers.last();
  }

  private static String versions(String name) {
    return "resources/" + name + "/versions";
  }

  private static String issued(String name) {
    return "resources/" + name + "/issued";
  }

  private static String content(String name, String sha256) {
    return "resources/" + name + "/files/" + sha256;
  }
}
