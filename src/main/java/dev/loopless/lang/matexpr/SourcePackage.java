package dev.loopless.lang.matexpr;

import dev.loopless.lang.matexpr.resolve.SourceUnit;
import dev.loopless.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Files that share their functions and constants. One package is one object. */
public interface SourcePackage {
  /** A source file, and the root folder under which it was found. */
  record Member(Path root, Path path) {
    /** Only a folder below the root can be private: the project may itself lie in one so named. */
    SourceUnit.Place place() {
      Path folder = path.resolveSibling("");
      Path hidden = folder;
      while (hidden != null && !hidden.equals(root) && !hidden.endsWith("private")) {
        hidden = hidden.getParent();
      }
      return new SourceUnit.Place(
          folder.toAbsolutePath(),
          hidden == null || hidden.equals(root) ? null : hidden.toAbsolutePath());
    }
  }

  String name();

  /** The file that describes it. */
  SourceFile manifest();

  /** Its source files, in a fixed order. */
  List<Member> members();

  /** The packages that it declares, under the names that its code uses. */
  Map<String, ? extends SourcePackage> dependencies();
}
