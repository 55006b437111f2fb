package dev.loopless.lang.matlab.builtin;

import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.FunctionHandle;
import java.util.List;

/** What a built-in may ask of the function that calls it. */
public interface Caller {
  /**
   * Calls a handle, or the function that a text names there, with methods taking precedence as
   * usual.
   */
  List<Datum> call(Datum function, List<Datum> arguments, int outputs);

  /** A handle to a name, or the anonymous function that a text spells. */
  FunctionHandle handle(String text);

  /**
   * What {@code exist} gives for a name that is no variable: 0, or 2 for a file, 5 for a built-in,
   * 8 for a class.
   */
  int existence(String name);

  /** The function's name. */
  String name();

  /** Its {@code nargin}. */
  int inputs();

  /** Its {@code nargout}. */
  int outputs();

  /** The names of its variables, whether or not they have values. */
  List<String> variables();

  /** A variable's value, which may be {@link Opaque#UNSET} or have that among its alternatives. */
  Datum variable(String name);

  /** Assigns one of its {@link #variables}. */
  void assign(String name, Datum value);

  /** The class of a user's object and those that it inherits from, {@code handle} included. */
  List<String> lineage(Datum object);

  /** The names of the properties of a user's object. */
  List<String> properties(Datum object);

  /** A new handle object with the properties of another. */
  Datum copy(Container object);

  boolean hasMethod(Datum object, String name);

  /** Indexes as {@code substruct} describes, whatever the array's class defines. */
  List<Datum> index(Datum array, Datum subscripts, int outputs);

  /** An array after a like assignment. */
  Datum assignInto(Datum array, Datum subscripts, Datum value);
}
