package io.flinklookup.connector.sink;

import io.flinklookup.core.problem.InputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * The folders of one bounded run. The run writes to hidden places, and earlier results stay until
 * it has succeeded. {@code _SUCCESS} is there only while the results are whole.
 */
public final class StagedOutput implements OutputFolders {
  private final String run = UUID.randomUUID().toString();
  private final PartFolder results;
  private final List<PartFolder> folders = new ArrayList<>();
  private final List<PartFolder> created = new ArrayList<>();

  /**
   * Checks the folders, and writes nothing yet.
   *
   * @param others the folders of the rejects and the audit
   * @throws InputException if one of them may not be written to
   */
  public StagedOutput(String results, List<String> others, boolean overwrite) {
    this.results = new PartFolder(results, run);
    others.forEach(path -> folders.add(new PartFolder(path, run)));
    folders.add(this.results);
    onFiles(
        () -> {
          this.results.requireUsable(overwrite);
          for (PartFolder folder : folders) {
            folder.requireUsable(overwrite);
            if (!folder.exists(folder.path())) {
              created.add(folder);
            }
          }
        });
  }

  /**
   * Throws {@link InputException} if no run could write to the folder, even one that overwrites.
   */
  public static void requireUsable(String folder) throws IOException {
    new PartFolder(folder, "").requireUsable(true);
  }

  @Override
  public String targetOf(String folder) {
    return new PartFolder(folder, run).staging();
  }

  @Override
  public List<String> markers() {
    return PartFolder.outermost(folders).stream().map(StagedOutput::claim).toList();
  }

  @Override
  public void begin() {
    onFiles(() -> PartFolder.touch(claim(results)));
    markers().forEach(PartFolder::plant);
  }

  /** Makes the staged files the results. */
  @Override
  public synchronized void publish() {
    onFiles(
        () -> {
          if (!results.exists(claim(results))) {
            throw new InputException(
                results.path(),
                "another run has written to this folder meanwhile; its results stay");
          }
          String success = results.path() + "/" + PartFolder.SUCCESS;
          PartFolder.delete(success);
          for (PartFolder folder : folders) {
            folder.publish();
            if (folder.path().startsWith(results.path() + "/")) {
              folder.deleteIfEmpty();
            }
          }
          PartFolder.touch(success);
        });
  }

  /** Removes whatever was staged and not published, and the folders that it was alone in. */
  @Override
  public synchronized void close() {
    onFiles(
        () -> {
          for (PartFolder folder : folders) {
            PartFolder.delete(folder.staging());
          }
          for (PartFolder folder : created) {
            folder.deleteIfEmpty();
          }
        });
  }

  /** A run that publishes clears all staging places, so this shows whether ours is still whole. */
  private static String claim(PartFolder folder) {
    return folder.staging() + "/_claim";
  }

  private interface FileWork {
    void run() throws IOException;
  }

  private void onFiles(FileWork work) {
    try {
      work.run();
    } catch (IOException e) {
      throw InputException.at(results.path(), e);
    }
  }
}
