package io.flinklookup.jobs.cli;

/** What the process tells its caller. */
final class ExitCode {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int WRONG_CALL = 2;
  static final int DONE_WITH_ERRORS = 3;
  static final int MISS = 4;

  private ExitCode() {}
}
