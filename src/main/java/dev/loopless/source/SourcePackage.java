package dev.loopless.source;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Files that share their functions and constants. One package is one object. */
public interface SourcePackage {
  /** A source file, and the root folder under which it was found. */
  record Member(Path root, Path path) {}

  String name();

  /** The file that describes it. */
  SourceFile manifest();

  /** The folders under which its sources lie. */
  List<Path> roots();

  /** Those of its source files that share their names with the package, in a fixed order. */
  List<Member> members();

  /** The packages that it declares, under the names that its code uses. */
  Map<String, ? extends SourcePackage> dependencies();
}
