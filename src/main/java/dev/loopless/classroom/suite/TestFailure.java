package dev.loopless.classroom.suite;

/** Why one test did not pass. */
final class TestFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  TestFailure(String reason) {
    super(reason, null, false, false);
  }

  /** No compiler could pass the test. */
  static TestFailure wrongTest(String reason) {
    return new TestFailure("the test is wrong: " + reason);
  }
}
