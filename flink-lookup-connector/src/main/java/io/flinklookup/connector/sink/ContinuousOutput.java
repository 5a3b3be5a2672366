package io.flinklookup.connector.sink;

import io.flinklookup.core.problem.InputException;
import java.io.IOException;
import java.util.List;
import org.apache.flink.util.function.ThrowingConsumer;

/** The folders of a run whose parts show as each checkpoint commits them. */
public final class ContinuousOutput implements OutputFolders {
  /**
   * The file in which a run says where its checkpoints go. It is cleared with the results that it
   * describes.
   */
  public static final String RUN_NOTE = "_run";

  private final List<PartFolder> folders;
  private final boolean resumed;

  /**
   * Checks the folders, and writes nothing yet.
   *
   * @param resumed whether the run carries on from an earlier one, whose parts stay
   * @throws InputException if one of them may not be written to
   */
  public ContinuousOutput(List<String> paths, boolean overwrite, boolean resumed) {
    this.folders = paths.stream().map(path -> new PartFolder(path, "")).toList();
    this.resumed = resumed;
    forEach(folder -> folder.requireUsable(overwrite || resumed));
  }

  @Override
  public String targetOf(String folder) {
    return new PartFolder(folder, "").path();
  }

  @Override
  public List<String> markers() {
    return PartFolder.outermost(folders).stream()
        .map(folder -> folder.path() + "/" + RUN_NOTE)
        .toList();
  }

  @Override
  public void begin() {
    if (!resumed) {
      forEach(PartFolder::clear);
    }
    markers().forEach(PartFolder::plant);
  }

  /**
   * All that counts is committed now, so any part that is not was left by a run that was killed.
   */
  @Override
  public void publish() {
    forEach(PartFolder::clearUncommitted);
  }

  @Override
  public void close() {}

  private void forEach(ThrowingConsumer<PartFolder, IOException> work) {
    for (PartFolder folder : folders) {
      try {
        work.accept(folder);
      } catch (IOException e) {
        throw InputException.at(folder.path(), e);
      }
    }
  }
}
