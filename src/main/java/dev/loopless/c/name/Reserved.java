package dev.loopless.c.name;

import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.SourceFile;
import java.util.HashSet;
import java.util.Set;
import java.util.StringTokenizer;

/**
 * The names that C, C++, POSIX and CUDA take, with those that the standard headers declare. The
 * lists are fixed, so that output does not depend on the machine; a test holds them against real
 * headers.
 */
final class Reserved {
  /** Keywords, macros, types and variables, which nothing else may be called. */
  static final Set<String> WORDS = read("words.txt");

  /** Functions and function-like macros, which a parameter may hide. */
  static final Set<String> FUNCTIONS = read("functions.txt");

  /** The stems of the system's headers and of those that they include, in small letters. */
  static final Set<String> HEADERS = read("headers.txt");

  private static final Set<String> CALLED = called();

  private Reserved() {}

  /** Whether generated code may call this function of libm. */
  static boolean isCalled(String name) {
    return CALLED.contains(name);
  }

  private static Set<String> called() {
    Set<String> names = new HashSet<>();
    for (ScalarOp op : ScalarOp.values()) {
      String function = Libm.function(op);
      if (function != null) {
        names.add(function);
        names.add(function + "f");
      }
    }
    return names;
  }

  private static Set<String> read(String file) {
    Set<String> names = new HashSet<>();
    StringTokenizer words = new StringTokenizer(SourceFile.resource(Reserved.class, file).text());
    while (words.hasMoreTokens()) {
      names.add(words.nextToken());
    }
    return names;
  }
}
