package io.flinklookup.connector.sink;

import java.util.List;

/** The folders of one run, from their first check to the run's end. */
public sealed interface OutputFolders extends AutoCloseable permits StagedOutput, ContinuousOutput {
  /** Where the run writes what is meant for this folder. */
  String targetOf(String folder);

  /**
   * Files that {@link #begin} makes, by which a TaskManager can tell that it sees the same folders.
   */
  List<String> markers();

  /** The job is about to be submitted. */
  void begin();

  /**
   * The job has read all its input or stopped with a savepoint, and every event is accounted for.
   */
  void publish();

  @Override
  void close();
}
