package io.flinklookup.core.catalog;

import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.file.WritableStorage;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.yaml.DefinitionException;
import java.io.IOException;
import java.util.List;

/** The files of a version that is about to be stored, each named by its path within it. */
public record Upload(Storage storage, List<DataFile> files) {
  /**
   * A file, or the files of a folder or a glob. Throws {@link InputException} if there are none.
   */
  public static Upload of(Storage storage, FileSet set) {
    try {
      List<DataFile> listed = set.list(storage);
      String root = set.root(storage);
      return new Upload(
          storage,
          listed.stream()
              .map(
                  file ->
                      file.named(
                          file.name().equals(root)
                              ? root.substring(root.lastIndexOf('/') + 1)
                              : file.name().substring(root.length()).replaceFirst("^/", "")))
              .toList());
    } catch (IOException e) {
      throw InputException.at(set.pattern(), e);
    }
  }

  /**
   * Stores them as the resource's next version, in a catalog that is started if the folder holds
   * none.
   */
  public ResourceVersion storeIn(
      WritableStorage target, String folder, String resource, long effective) {
    Catalog.requireName(resource);
    try {
      String inside = target.canonicalPath(folder) + "/";
      for (DataFile file : files) {
        if (target.canonicalPath(file.path()).startsWith(inside)) {
          throw new DefinitionException(file.path() + " overlaps the catalog; keep the two apart");
        }
      }
    } catch (IOException e) {
      throw InputException.at(folder, e);
    }
    return Catalog.openOrStart(target, folder).resources().upload(resource, this, effective);
  }
}
