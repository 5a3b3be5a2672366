package io.flinklookup.connector.storage;

import io.flinklookup.core.problem.InputException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.apache.flink.runtime.execution.SuppressRestartsException;

/**
 * Files and folders that the client has found, and that every TaskManager must find too. One that
 * wrote to a disk of its own would lose results without a word.
 *
 * @param read checked at the first attempt only, since a watched file may be away for a while
 * @param written files that the client has put in the output folders
 */
public record SharedPaths(List<String> read, List<String> written) implements Serializable {

  public void requireReached(int attempt) {
    if (attempt == 0) {
      read.forEach(path -> requireReached(path, path, attempt));
    }
    written.forEach(
        path -> requireReached(path, path.replaceFirst("(/_staging-[^/]*)?/[^/]*$", ""), attempt));
  }

  private static void requireReached(String path, String shown, int attempt) {
    try {
      if (new FlinkStorage().find(path) == null) {
        throw new NoSuchFileException(path);
      }
    } catch (IOException e) {
      InputException fault = InputException.at(shown, e);
      // Later on it may be an outage, which passes.
      throw attempt == 0 && fault instanceof InputException.OutOfReach
          ? new SuppressRestartsException(fault)
          : fault;
    }
  }
}
