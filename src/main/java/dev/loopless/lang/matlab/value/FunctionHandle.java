package dev.loopless.lang.matlab.value;

/** {@code @name} or an anonymous function. The elaborator makes and calls them. */
public non-sealed interface FunctionHandle extends Datum {
  /** As {@code func2str} gives it. */
  String spelling();

  /** As {@code nargin} gives it: negative if there is a {@code varargin}. */
  int inputs();

  /** As {@code nargout} gives it. */
  int outputs();

  @Override
  default String className() {
    return "function_handle";
  }

  @Override
  default String describe() {
    return "a function handle";
  }
}
