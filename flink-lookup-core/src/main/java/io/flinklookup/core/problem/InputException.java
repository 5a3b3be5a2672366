package io.flinklookup.core.problem;

import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** A fault in a user's files or data. Its message is complete: the place, the cause and the fix. */
public class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InputException(String message) {
    super(message);
  }

  public InputException(String place, String cause) {
    super(place + ": " + cause);
  }

  /** A file or folder that could not be read or written. */
  public static InputException at(String place, IOException cause) {
    return cause instanceof NoSuchFileException || cause instanceof AccessDeniedException
        ? new OutOfReach(place, describe(cause))
        : new InputException(place, describe(cause));
  }

  /** A file that is not there, or may not be opened. */
  public static final class OutOfReach extends InputException {
    private static final long serialVersionUID = 1L;

    public OutOfReach(String place, String cause) {
      super(place, cause);
    }
  }

  private static String describe(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (cause instanceof FileAlreadyExistsException) {
      return cause.getMessage() + " is a file, where a folder is needed";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof CharacterCodingException) {
      return "holds bytes that are not valid in its encoding; check `encoding`";
    }
    if (cause instanceof EOFException) {
      return "the file is cut short";
    }
    return Objects.toString(cause.getMessage(), cause.toString());
  }
}
