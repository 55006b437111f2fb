package dev.loopless.c.wrap;

import java.util.Locale;

/** The tools that kernels can be wrapped for. */
public enum Wrapper {
  PYTHON,
  CASADI,
  MEX,
  EIGEN,
  CERES;

  /** Adds this wrapper's files to a job, or refuses the kernels that it cannot express. */
  public void print(WrapJob job) {
    job.requireFreeNames(this, ".*loopless_.*");
    switch (this) {
      case PYTHON -> PythonPackage.print(job);
      case CASADI -> CasadiSource.print(job);
      case MEX -> MexSource.print(job);
      case EIGEN -> EigenHeader.print(job);
      case CERES -> CeresHeader.print(job);
    }
  }

  /** As on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
