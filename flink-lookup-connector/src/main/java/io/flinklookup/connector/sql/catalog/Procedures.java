package io.flinklookup.connector.sql.catalog;

import io.flinklookup.connector.sql.plan.SqlErrors;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.catalog.Upload;
import io.flinklookup.core.definition.ResourceName;
import io.flinklookup.core.definition.Values;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.time.Times;
import org.apache.flink.table.procedure.ProcedureContext;
import org.apache.flink.table.procedures.Procedure;

/**
 * What {@code CALL} can do to a catalog. They run in the client, and are public only for Flink's
 * sake.
 */
public final class Procedures {
  private Procedures() {}

  /** {@code upload(resource, path[, effective])} gives the new version's number. */
  public static final class UploadVersion implements Procedure {
    private final String folder;

    UploadVersion(String folder) {
      this.folder = folder;
    }

    public Integer[] call(ProcedureContext context, String resource, String path) {
      return upload(resource, path, Times.NONE);
    }

    public Integer[] call(
        ProcedureContext context, String resource, String path, String effective) {
      return upload(resource, path, SqlErrors.validating(() -> Values.instant(effective)));
    }

    private Integer[] upload(String resource, String path, long effective) {
      return SqlErrors.validating(
          () ->
              new Integer[] {
                Upload.of(new FlinkStorage(), FileSet.here(path))
                    .storeIn(new FlinkStorage(), folder, resource, effective)
                    .number()
              });
    }
  }

  /** {@code rebind(table, version)} takes a number or {@code 'latest'}, and gives the number. */
  public static final class Rebind implements Procedure {
    private final String folder;

    Rebind(String folder) {
      this.folder = folder;
    }

    public Integer[] call(ProcedureContext context, String table, Integer version) {
      return call(context, table, version.toString());
    }

    public Integer[] call(ProcedureContext context, String table, String version) {
      return SqlErrors.validating(
          () ->
              new Integer[] {
                Catalog.open(new FlinkStorage(), folder)
                    .tables()
                    .rebind(table, ResourceName.version(version), SharedTables.budget())
                    .binding()
                    .version()
              });
    }
  }
}
