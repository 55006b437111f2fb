package dev.loopless.lang.matlab.resolve;

import dev.loopless.lang.matlab.syntax.FunctionDefinition;
import dev.loopless.lang.matlab.syntax.MatlabFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A parsed file, and what its folders say about it.
 *
 * @param path as it was given or found
 */
record Unit(Path path, MatlabFile syntax) {
  /** The file's name without {@code .m}. */
  String name() {
    return SearchPath.nameOf(path).replaceFirst("\\.m$", "");
  }

  /** The first function of a function file goes by the file's name. */
  String nameOf(FunctionDefinition function) {
    return syntax.isFunctionFile() && function.span().equals(syntax.functions().get(0).span())
        ? name()
        : function.name().text();
  }

  Path folder() {
    return SearchPath.folderOf(path);
  }

  /** A private function sees the others of its folder. */
  Path privateFolder() {
    return isPrivate() ? folder() : folder().resolve("private");
  }

  private boolean isPrivate() {
    return SearchPath.nameOf(folder()).equals("private");
  }

  Optional<String> className() {
    Path folder = isPrivate() ? SearchPath.above(folder()) : folder();
    String last = SearchPath.nameOf(folder);
    if (last.startsWith("@")) {
      return Optional.of(packagesOf(SearchPath.above(folder)) + last.substring(1));
    }
    return syntax.classDefinition() == null
        ? Optional.empty()
        : Optional.of(packagesOf(folder) + name());
  }

  private static String packagesOf(Path folder) {
    String last = SearchPath.nameOf(folder);
    return last.startsWith("+")
        ? packagesOf(SearchPath.above(folder)) + last.substring(1) + "."
        : "";
  }

  /** The functions that only this file can call. */
  List<FunctionDefinition> localFunctions() {
    List<FunctionDefinition> all = syntax.functions();
    return syntax.isFunctionFile() ? all.subList(1, all.size()) : all;
  }
}
